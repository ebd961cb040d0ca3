#include "analysis/account.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

const TimePartInfo time_parts[PARTS] = {
    [PART_WORK] = {"work_s", "none", "WORK", "work", "", false},
    [PART_EXTRA_CPU] = {"extra_cpu_s", "extra-cpu", "EXTRA", "extra CPU",
                        "extra CPU time for the same work", false},
    [PART_WAITING] = {"waiting_s", "cpus", "WAITING", "waiting for a CPU", "a lack of CPUs", true},
    [PART_BLOCKED] = {"blocked_s", "blocked", "BLOCKED", "blocked", "blocking on locks or I/O",
                      true},
    [PART_IDLE] = {"idle_s", "idle", "IDLE", "idle", "a serial part or uneven shares", true},
    [PART_UNKNOWN] = {"unknown_s", NULL, "UNKNOWN", "off the CPU", "", false},
};

const ExtraCauseInfo extra_causes[EXTRA_CAUSES] = {
    [EXTRA_INSTRUCTIONS] = {"more_instructions_s", "INSTRUCTIONS", "more instructions"},
    [EXTRA_IPC] = {"lower_ipc_s", "IPC", "a lower IPC"},
    [EXTRA_CLOCK] = {"lower_clock_s", "CLOCK", "a lower clock"},
};

/* Shares of the total time. A setting has no limit while this much is work, or while no other part
 * reaches the second share. */
static const double efficient_share = 0.85, telling_share = 0.1;

static Quantity find_rate(const Study *study)
{
    const GoalInfo *goal = &goals[study->aim.goal];
    if (goal->quantity != NAMED_BY_USER)
        return NO_RATE;
    if (goal->maximise && study->aim.named >= QUANTITY_FIRST_JOB_METRIC)
        return study->aim.named;
    for (Quantity quantity = QUANTITY_FIRST_JOB_METRIC; quantity < quantity_count(); quantity++)
        if (quantity_info(quantity).is_rate && study_lowest(study, quantity, ANY_SMT))
            return quantity;
    return NO_RATE;
}

static double operations_of(const Run *run, Quantity rate)
{
    if (rate == NO_RATE)
        return run->context->projected_s > 0 ? run->elapsed_s / run->context->projected_s
                                             : 1; /* a trial did a part */
    double operations =
        run_figures(run).job_metrics[rate - QUANTITY_FIRST_JOB_METRIC] * run->elapsed_s;
    return operations > 0 ? operations : NAN;
}

/* Leaves the raw means of waiting and blocked time in their parts. */
static Account measure(const Group *group, const Run *const *runs, size_t count, Quantity rate)
{
    enum { ELAPSED, CPU, SYSTEM, WAITING, BLOCKED, INSTRUCTIONS, CYCLES, SWITCHES, FIGURES };
    Summary means[FIGURES] = {0};
    Account account = {group, .peak_memory_bytes = NAN};
    for (size_t i = 0; i < count; i++) {
        const Run *run = runs[i];
        account.flags |= run->flags;
        const RunFigures used = run_figures(run);
        const double *of = used.total.of;
        double cpu_s = used.user_s + used.sys_s;
        double figures[FIGURES] = {
            run->elapsed_s,    isnan(cpu_s) ? of[METRIC_JOB_S] : cpu_s,
            used.sys_s,        used.waiting_s,
            used.blocked_s,    of[METRIC_INSTRUCTIONS],
            of[METRIC_CYCLES], of[METRIC_SWITCHES],
        };
        for (int figure = 0; figure < FIGURES; figure++)
            summary_add(&means[figure], figures[figure] / operations_of(run, rate));
        account.peak_memory_bytes = fmax(account.peak_memory_bytes, used.peak_memory_bytes);
    }
    for (int figure = 0; figure < FIGURES; figure++)
        summary_finish(&means[figure]);
    int threads = group->setting.threads;
    account.total_s = threads > 0 ? threads * means[ELAPSED].mean : NAN;
    account.cpu_s = means[CPU].mean;
    account.cpus_used = means[CPU].mean / means[ELAPSED].mean;
    account.system_s = means[SYSTEM].mean;
    account.part_s[PART_WAITING] = means[WAITING].mean;
    account.part_s[PART_BLOCKED] = means[BLOCKED].mean;
    account.instructions = means[INSTRUCTIONS].mean;
    account.cycles = means[CYCLES].mean;
    account.switches = means[SWITCHES].mean;
    return account;
}

/* A helper thread may take a job a little past its thread count. A job that goes further does not
 * follow the count, which then says nothing about it. */
static bool can_be_split(const Account *account)
{
    return account->total_s > 0 && account->cpus_used < account->group->setting.threads + 0.5;
}

static double take(double *left, double wanted)
{
    double taken = fmin(*left, wanted);
    *left -= taken;
    return taken;
}

static void split(Account *account)
{
    double *part = account->part_s, left = account->total_s;
    if (!can_be_split(account)) {
        for (TimePart i = 0; i < PARTS; i++)
            part[i] = NAN;
        return;
    }
    part[PART_WORK] = take(&left, fmin(account->cpu_s, account->baseline->cpu_s));
    part[PART_EXTRA_CPU] = take(&left, account->cpu_s - part[PART_WORK]);
    bool was_read = !isnan(part[PART_WAITING] + part[PART_BLOCKED]);
    part[PART_WAITING] = was_read ? take(&left, part[PART_WAITING]) : NAN;
    part[PART_BLOCKED] = was_read ? take(&left, part[PART_BLOCKED]) : NAN;
    part[PART_IDLE] = was_read ? left : NAN;
    part[PART_UNKNOWN] = was_read ? NAN : left;
}

/* CPU time is instructions x cycles for each x seconds for each. Change one at a time. */
static void split_extra(Account *account)
{
    const Account *base = account->baseline;
    double extra_s = account->part_s[PART_EXTRA_CPU];
    double instructions = account->instructions / base->instructions;
    double cycles = account->cycles / base->cycles, time = account->cpu_s / base->cpu_s;
    double scale = isnan(instructions + cycles + extra_s) ? NAN
                   : time > 1                             ? extra_s / (time - 1)
                                                          : 0;
    account->extra_s[EXTRA_INSTRUCTIONS] = scale * (instructions - 1);
    account->extra_s[EXTRA_IPC] = scale * (cycles - instructions);
    account->extra_s[EXTRA_CLOCK] = scale * (time - cycles);
}

/* A thread that was blocked, spun or waited ends late, and leaves the others idle for up to as long
 * again. Behind an unfair lock it is exactly as long, so the two kinds of lock get a margin, and
 * the one that is only estimated a wider one. */
static double idle_explained_by(const double loss[PARTS])
{
    return 2 * loss[PART_BLOCKED] + 1.25 * loss[PART_EXTRA_CPU] + loss[PART_WAITING];
}

/* The largest part but work, after taking away the parts of `before`, if it is large enough to
 * tell. */
static TimePart largest_loss(const Account *account, const Account *before)
{
    double loss[PARTS];
    for (TimePart part = 0; part < PARTS; part++)
        loss[part] = fmax(0, account->part_s[part] - (before ? fmax(0, before->part_s[part]) : 0));
    TimePart largest = PART_EXTRA_CPU;
    for (TimePart part = PART_EXTRA_CPU; part < PARTS; part++)
        if (part != PART_IDLE && loss[part] > loss[largest])
            largest = part;
    bool is_telling = loss[largest] >= telling_share * account->total_s;
    if (!is_telling || loss[PART_IDLE] > idle_explained_by(loss))
        largest = loss[PART_IDLE] > loss[largest] ? PART_IDLE : largest;
    return loss[largest] >= telling_share * account->total_s ? largest : PART_WORK;
}

static TimePart find_limit(const Account *account, bool has_comparison)
{
    if (!can_be_split(account))
        return PART_UNKNOWN;
    TimePart limit = PART_WORK;
    if (account->part_s[PART_WORK] < efficient_share * account->total_s) {
        /* What has grown since the smallest setting is why this one does not scale, unless it is
         * small beside a loss that was there all along. */
        TimePart grown = largest_loss(account, account->baseline);
        limit = largest_loss(account, NULL);
        if (grown != PART_WORK && account->part_s[grown] >= account->part_s[limit] * 2 / 3)
            limit = grown;
    }
    /* Busy threads may be working or spinning. Only another setting can tell which. */
    bool may_hide_extra = !has_comparison && account->group->setting.threads > 1;
    return limit == PART_WORK && may_hide_extra ? PART_UNKNOWN : limit;
}

/* A param may change the work itself, so only settings with the same params are compared. */
static int compare_params(const Account *a, const Account *b)
{
    return memcmp(a->group->setting.params, b->group->setting.params,
                  sizeof a->group->setting.params);
}

static int smallest_first(const void *left, const void *right)
{
    const Account *a = *(Account *const *)left, *b = *(Account *const *)right;
    int order = compare_params(a, b);
    order = order ? order : can_be_split(b) - can_be_split(a);
    order = order ? order : a->group->setting.threads - b->group->setting.threads;
    return order ? order : (a->cpu_s > b->cpu_s) - (a->cpu_s < b->cpu_s);
}

void account_list_build(AccountList *accounts, const Study *study)
{
    size_t count = study->group_count;
    *accounts = (AccountList){study, must_calloc(count, sizeof(Account)), find_rate(study)};
    Account **sorted = must_calloc(count, sizeof(Account *));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &accounts->items[i];
        const Group *group = &study->groups[i];
        *sorted[i] = measure(group, group->runs, group->run_count, accounts->rate);
    }
    bool work_differs = study->objection.kind == OBJECTION_FIRST_RUN ||
                        study->objection.kind == OBJECTION_LESS_WORK;
    qsort(sorted, count, sizeof(Account *), smallest_first);
    for (size_t i = 0; i < count; i++) {
        Account *account = sorted[i];
        bool follows = i > 0 && !compare_params(sorted[i - 1], account);
        bool leads = i + 1 < count && !compare_params(sorted[i + 1], account);
        account->baseline = follows ? sorted[i - 1]->baseline : account;
        split(account);
        split_extra(account);
        account->limit = work_differs ? PART_UNKNOWN : find_limit(account, follows || leads);
    }
    free(sorted);
}

bool account_of_stopped(const Group *group, const Account *baseline, Account *account)
{
    if (group->run_count || !(group->left_out->flags & FLAG_CUT_SHORT))
        return false;
    *account = measure(group, &group->left_out, 1, NO_RATE);
    account->baseline = baseline;
    split(account);
    split_extra(account);
    account->limit = find_limit(account, true);
    return !compare_params(account, baseline);
}

void account_list_free(AccountList *accounts)
{
    free(accounts->items);
    *accounts = (AccountList){0};
}

bool account_list_has(const AccountList *accounts, TimePart part)
{
    for (size_t i = 0; i < accounts->study->group_count; i++)
        if (account_pct(&accounts->items[i], part) >= (part == PART_WORK ? 0 : 0.5))
            return true;
    return false;
}
