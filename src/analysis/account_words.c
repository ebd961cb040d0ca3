#include "analysis/account_words.h"

#include "base/memory.h"
#include "base/text.h"

#define SAY(...) text_append(text, LIMIT_SENTENCE_MAX, __VA_ARGS__)

static int threads_of(const Account *account)
{
    return account->group->setting.threads;
}

static int differences(const Account *a, const Account *b)
{
    return __builtin_popcount(setting_differences(&a->group->setting, &b->group->setting));
}

static bool has_limit(const Account *account)
{
    return account->limit != PART_WORK && account->limit != PART_UNKNOWN;
}

/* One that shows a limit comes first, then one that finished, then the most alike, then the
 * nearest in threads. */
static bool is_better_evidence(const Account *a, const Account *b, const Account *best)
{
    if (has_limit(a) != has_limit(b))
        return has_limit(a);
    if (!a->group->run_count != !b->group->run_count)
        return a->group->run_count;
    if (differences(a, best) != differences(b, best))
        return differences(a, best) < differences(b, best);
    return threads_of(a) < threads_of(b);
}

/* The best setting itself, if none has more threads. A run that was stopped did only a part of the
 * work, so it can show a limit, but not that there is none. */
static Account find_beyond(const AccountList *accounts, const Account *best)
{
    Account found = *best, account;
    study_for_each_tried(group, accounts->study)
    {
        if (group->run_count)
            account = *account_of(accounts, group);
        else if (!account_of_stopped(group, best->baseline, &account) || !has_limit(&account))
            continue;
        if (account.baseline == best->baseline && threads_of(&account) > threads_of(best) &&
            !group->unreliable &&
            (found.group == best->group || is_better_evidence(&account, &found, best)))
            found = account;
    }
    return found;
}

static char *name_by(const Account *account, DimensionMask named, char name[SETTING_TEXT_MAX])
{
    name[0] = '\0';
    return setting_append_name(&account->group->setting, named | DIMENSION_BIT(DIMENSION_THREADS),
                               name, SETTING_TEXT_MAX);
}

/* By its threads, and by whatever else tells it from `other`. */
static char *name_beside(const Account *account, const Account *other, char name[SETTING_TEXT_MAX])
{
    return name_by(account, setting_differences(&account->group->setting, &other->group->setting),
                   name);
}

static void say_extra_cpu(const AccountList *accounts, const Account *account, char *text)
{
    const Account *base = account->baseline;
    char name[SETTING_TEXT_MAX];
    SAY("%s takes %s%.1f times the CPU time of %s",
        accounts->rate == NO_RATE ? "it" : "an operation", account->group->run_count ? "" : "over ",
        account->cpu_s / base->cpu_s, name_beside(base, account, name));
    double half_s = account->part_s[PART_EXTRA_CPU] / 2;
    ExtraCause largest = 0;
    for (ExtraCause cause = 0; cause < EXTRA_CAUSES; cause++)
        if (account->extra_s[cause] > account->extra_s[largest])
            largest = cause;
    if (account->system_s - base->system_s > half_s)
        SAY(", mostly in the kernel");
    else if (account->extra_s[largest] > half_s)
        SAY(", mostly from %s", extra_causes[largest].label);
}

static void say_why_unknown(const Account *account, char *text)
{
    if (account->cpus_used >= threads_of(account) + 0.5)
        SAY("the job uses %.1f CPUs, so it does not follow the thread count", account->cpus_used);
    else if (isnan(account->part_s[PART_WORK]))
        SAY("the job's CPU time was not measured");
    else if (account_pct(account, PART_UNKNOWN) >= 10)
        SAY("%.0f%% of the threads' time is off the CPU, and the runs have no readings of why",
            account_pct(account, PART_UNKNOWN));
    else
        SAY("%.1f CPUs are busy, but it takes a run with fewer threads to tell work from waste",
            account->cpus_used);
}

/* Whatever the smallest setting wasted counts as work, which matters unless it has one thread. */
static void say_work(const Account *account, char *text)
{
    char name[SETTING_TEXT_MAX];
    SAY("%.0f%% of the threads' time is work", account_pct(account, PART_WORK));
    if (threads_of(account->baseline) > 1)
        SAY(", if none is wasted at %s", name_beside(account->baseline, account, name));
}

static void say_evidence(const AccountList *accounts, const Account *account, char *text)
{
    TimePart limit = account->limit;
    if (limit == PART_UNKNOWN)
        say_why_unknown(account, text);
    else if (limit == PART_WORK)
        say_work(account, text);
    else if (limit == PART_EXTRA_CPU)
        say_extra_cpu(accounts, account, text);
    else
        SAY("about %.0f%% of the threads' time is spent %s, and the job uses %.1f CPUs",
            account_pct(account, limit), time_parts[limit].label, account->cpus_used);
    if (limit == PART_WAITING && account->flags & (FLAG_THROTTLED | FLAG_SHARED_CORES))
        SAY(account->flags & FLAG_THROTTLED ? " under a CPU quota" : " beside other work");
    else if (has_limit(account) && account->flags & FLAG_CLIENT_BOUND)
        SAY("; the client cannot keep it busy");
}

char *limit_sentence(const AccountList *accounts, char text[LIMIT_SENTENCE_MAX])
{
    const Study *study = accounts->study;
    const Group *choice = study->verdicts[study->aim.goal].choice;
    if (study->objection.kind == OBJECTION_THREADS_IGNORED)
        choice = study_lowest(study, QUANTITY_TIME, ANY_SMT);
    text[0] = '\0';
    if (!choice || !choice->setting.threads || isnan(account_of(accounts, choice)->cpu_s))
        return text;
    const Account *best = account_of(accounts, choice), beyond = find_beyond(accounts, best);
    const Account *shown = beyond.group == choice ? best : &beyond;
    char name[SETTING_TEXT_MAX];
    if (shown != best)
        SAY("Beyond %s, t", name_beside(best, shown, name));
    else
        SAY("T");
    if (has_limit(shown))
        SAY("he limit is %s", time_parts[shown->limit].explanation);
    else
        SAY(shown->limit == PART_WORK ? "he job has met no limit yet" : "he limit cannot be told");
    SAY(": at %s, ",
        shown == best ? account_name(accounts, best, name) : name_beside(shown, best, name));
    say_evidence(accounts, shown, text);
    return SAY(".");
}

char *account_name(const AccountList *accounts, const Account *account, char name[SETTING_TEXT_MAX])
{
    return name_by(account, accounts->study->varying, name);
}

TimeUnit account_list_unit(const AccountList *accounts)
{
    static const TimeUnit units[] = {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
    double least = NAN;
    for (size_t i = 0; i < accounts->study->group_count; i++)
        least = fmin(least, accounts->items[i].total_s);
    const TimeUnit *unit = units;
    while (least < 0.1 * unit->seconds && unit + 1 < units + COUNT_OF(units))
        unit++;
    return *unit;
}

char *account_list_note(const AccountList *accounts, char text[ACCOUNT_NOTE_MAX])
{
    text_format(text, ACCOUNT_NOTE_MAX, "The parts add up to threads x elapsed time");
    if (accounts->rate != NO_RATE)
        text_append(text, ACCOUNT_NOTE_MAX, ", for one operation of %s",
                    quantity_info(accounts->rate).name);
    text_append(
        text, ACCOUNT_NOTE_MAX,
        ". Work is the CPU time of the smallest setting, and extra is any beyond that. The "
        "rest is waiting for a CPU, blocked on locks or I/O, or idle. ~ marks an estimate.");
    if (account_list_has(accounts, PART_UNKNOWN))
        text_append(text, ACCOUNT_NOTE_MAX,
                    " The rest is unknown where no run has readings of its tasks.");
    return text;
}
