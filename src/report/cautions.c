#include "report/cautions.h"

#include <string.h>

#include "analysis/comparable.h"
#include "analysis/disturbance.h"
#include "analysis/fixed_length.h"
#include "analysis/same_work.h"
#include "analysis/thread_count.h"
#include "base/memory.h"
#include "model/platform.h"
#include "report/objections.h"

enum { NAMED = 3 };

/* Writes its caution, or nothing. */
typedef void Caution(char *text, const Study *study);

static const Verdict *main_verdict(const Study *study)
{
    return &study->verdicts[study->aim.goal];
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void say_rest(char *text, size_t count)
{
    if (count > NAMED)
        say(text, "; and %zu more", count - NAMED);
    say(text, ".");
}

static void on_failures(char *text, const Study *study)
{
    size_t count = 0;
    char name[SETTING_TEXT_MAX], trouble[SETTING_TEXT_MAX];
    study_for_each_tried(group, study)
    {
        if (!group->failures || ++count > NAMED)
            continue;
        say(text, "%s%s %s run%s", *text ? "; " : "",
            sentence_setting(study, &group->setting, name), sentence_trouble(study, group, trouble),
            plural(group->attempts));
        if (group->left_out->exit_status > 0 && !(group->left_out->flags & FLAG_TIMED_OUT))
            say(text, " (exit status %d)", group->left_out->exit_status);
    }
    if (count)
        say_rest(text, count);
    if (main_verdict(study)->choice && main_verdict(study)->choice->failures)
        say(text, " No setting ran without failing.");
}

/* The quantity in which a run lies furthest from its setting's mean. */
static Quantity oddest_quantity(const Study *study, const Run *run, const Group *group)
{
    Quantity judged = study_main_quantity(study);
    double in_judged = log(study_value(study, run, judged) / group->of[judged].mean);
    double in_energy = log(study_value(study, run, METRIC_JOULES) / group->of[METRIC_JOULES].mean);
    return fabs(in_energy) > 2 * fabs(in_judged) ? METRIC_JOULES : judged;
}

static void say_odd_run(char *text, const Study *study, const Run *run, const Group *group)
{
    Quantity quantity = oddest_quantity(study, run, group);
    char name[SETTING_TEXT_MAX];
    say(text, "run %d (%s) gave ", run->number,
        sentence_setting(study, &run->context->setting, name));
    sentence_add_value(text, study_value(study, run, quantity), quantity);
    say(text, " against the usual ");
    sentence_add_amount(text, group, quantity, false);
    if (run->flags & DISTURBING_FLAGS)
        say(text, ", and was disturbed");
}

static void on_odd_runs(char *text, const Study *study)
{
    size_t count = 0, of_choice = 0;
    bool first_was_slow = false;
    char list[SENTENCE_MAX] = "";
    for (size_t i = study->result_count; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        if (*study_standing(study, run) != STANDING_ODD || run == study->objection.run)
            continue;
        const Group *group = study_group(study, &run->context->setting);
        of_choice += group == main_verdict(study)->choice;
        first_was_slow |= run == study->first && run->elapsed_s > group->of[QUANTITY_TIME].mean;
        if (++count <= NAMED)
            say_odd_run(say(list, count > 1 ? "; " : ""), study, run, group);
    }
    if (!count)
        return;
    say(text, "%zu odd run%s left out, and decide%s nothing: %s", count,
        count > 1 ? "s are" : " is", count > 1 ? "" : "s", list);
    say_rest(text, count);
    if (first_was_slow)
        say(text, " A slow first run is usually a cold cache, which --warmup 1 avoids.");
    if (of_choice > 1)
        say(text, " %zu are of the chosen setting: if it causes them, the answer could change.",
            of_choice);
}

static void say_how_badly(char *text, const Study *study, double cost, double taken)
{
    if (!isnan(cost))
        say(text, " They were up to %.0f%% worse in %s than undisturbed runs of the same setting.",
            100 * fmax(cost, 0), quantity_info(main_verdict(study)->quantity).name);
    if (!isnan(taken))
        say(text, " Other work may have made them up to %.0f%% slower.", 100 * taken);
    if (isnan(cost) && isnan(taken))
        say(text, " No undisturbed run of the same setting shows how badly.");
}

/* Other work that is shared evenly still favours the settings that leave CPUs free for it. */
static void say_whether_it_matters(char *text, const Study *study)
{
    Goal goal = study->aim.goal;
    const Group *suspect = NULL;
    char name[SETTING_TEXT_MAX];
    if (main_verdict(study)->candidates < 2)
        return;
    study_for_each (group, study)
        if (group != main_verdict(study)->choice && study_is_candidate(study, group, goal) &&
            disturbance_could_hide(study, goal, main_verdict(study)->choice, group))
            suspect = suspect ? suspect : group;
    if (suspect)
        say(text,
            " That could change the answer: undisturbed, %s might be the best. Run again "
            "on a quiet machine.",
            sentence_setting(study, &suspect->setting, name));
    else
        say(text, " That is too little to change the answer.");
}

static void on_disturbance(char *text, const Study *study)
{
    size_t count = 0;
    unsigned flags = 0;
    double cost = NAN, taken = NAN;
    study_for_each (group, study) {
        if (!(group->flags & DISTURBING_FLAGS))
            continue;
        Disturbance found = disturbance_of(study, study->aim.goal, group);
        count += found.count;
        flags |= group->flags & DISTURBING_FLAGS;
        cost = fmax(cost, found.cost);
        taken = isnan(found.cost) ? fmax(taken, found.taken) : taken;
    }
    if (!count)
        return;
    char names[SETTING_TEXT_MAX];
    say(text, "%zu of the %zu run%s that count%s %s disturbed (%s).", count, study->result_count,
        plural(study->result_count), study->result_count > 1 ? "" : "s", count > 1 ? "were" : "was",
        run_flags_format(flags, names, sizeof names));
    say_how_badly(text, study, cost, taken);
    say_whether_it_matters(text, study);
}

static void on_requirements(char *text, const Study *study)
{
    size_t count = 0;
    char name[SETTING_TEXT_MAX], requirement[GOAL_TEXT_MAX];
    study_for_each (group, study) {
        const Overruled *overruled = &group->overruled;
        if (!overruled->run || ++count > NAMED)
            continue;
        Quantity quantity = overruled->requirement->quantity;
        say(text, "%s%s at %s is judged without run %d (",
            *text ? "; " : "One run does not decide a requirement: ",
            requirement_describe(overruled->requirement, requirement),
            sentence_setting(study, &group->setting, name), overruled->run->number);
        sentence_add_value(text, study_value(study, overruled->run, quantity), quantity);
        say(text, ")");
    }
    if (count)
        say_rest(text, count);
}

/* The doubts that were not enough to withhold the verdict. */
static void say_doubt(char *text, const Study *study, const char *lead, Objection doubt)
{
    if (doubt.kind && !study->objection.kind)
        objection_say(say(text, "%s, since ", lead), study, &doubt);
}

static void on_placement(char *text, const Study *study)
{
    for (size_t i = 0; !*text && i < study->run_count; i++) {
        const Run *run = study->runs[i];
        if (!(run->flags & (FLAG_OUTSIDE_CPUS | FLAG_THROTTLED)) || study->objection.kind)
            continue;
        Group setting = {.setting = run->context->setting};
        say_doubt(text, study,
                  study_counts(study, run) ? "The times are too long" : "Some runs are left out",
                  (Objection){run->flags & FLAG_OUTSIDE_CPUS ? OBJECTION_OUTSIDE_CPUS
                                                             : OBJECTION_THROTTLED,
                              run, .group = &setting});
    }
}

static void on_later_failures(char *text, const Study *study)
{
    say_doubt(text, study, "The settings may not be to blame", same_work_check_failures(study));
}

static void on_threads(char *text, const Study *study)
{
    if (study->group_count > 1)
        say_doubt(text, study, "Threads make no difference here", thread_count_check(study));
}

static void on_extra_threads(char *text, const Study *study)
{
    const Group *group =
        study->objection.kind || study->group_count < 2 ? NULL : thread_count_find_extra(study);
    char name[SETTING_TEXT_MAX];
    if (group)
        say(text,
            "At %s the job ran about %.0f threads at once, so the thread counts here are "
            "what it was asked for, and not what it used. Check that the count reaches all of it.",
            sentence_setting(study, &group->setting, name), thread_count_used(group));
}

static void on_fixed_length(char *text, const Study *study)
{
    double seconds = fixed_length_seconds(study);
    if (study->group_count < 2 || !seconds || study->objection.kind)
        return;
    if (study->aim.goal == GOAL_LEAST_ENERGY || study->aim.goal == GOAL_BALANCED)
        say(text,
            "Every run took about %g s. If the job runs for a fixed length of time, the least "
            "energy goes to the setting that does least: capture its rate with --metric, and give "
            "--goal min:joules_per_operation.",
            seconds);
    else if (!study->aim.goal_given)
        say(text,
            "Every run took about %g s. If the job runs for a fixed length of time, its time "
            "means nothing: judge by its own figure, with --metric and --goal.",
            seconds);
}

static void on_trivial_runs(char *text, const Study *study)
{
    if (!study->objection.kind && same_work_is_trivial(study))
        say(text,
            "These runs did little more than start, so they say nothing of real work. Use a "
            "larger input or, if this is a build that was up to date, --prepare 'make clean'.");
}

static void on_idle_server(char *text, const Study *study)
{
    if (comparable_server_idle(study))
        say(text,
            "The server used next to no CPU, so its setting can hardly matter. Check that the "
            "client reaches this server, and not another that is running.");
}

static void on_client(char *text, const Study *study)
{
    size_t count = 0;
    for (size_t i = 0; i < study->result_count; i++)
        count += (study->runs[i]->flags & FLAG_CLIENT_BOUND) != 0;
    if (count)
        say(text,
            "The client was the bottleneck in %zu of the %zu run%s, so the figures may say more "
            "about it than about the server. Give it more cores (--client-cpus) or threads, or "
            "another machine.",
            count, study->result_count, plural(study->result_count));
}

static void on_guest(char *text, const Study *study)
{
    const char *hypervisor = study->first->context->hypervisor;
    if (study->varying & DIMENSION_BIT(DIMENSION_SMT) && !study->objection.kind &&
        strcmp(hypervisor, PLATFORM_GUEST) == 0)
        say(text, "%s; smtmon doctor tests that.",
            study->flags & FLAG_FALSE_SIBLINGS
                ? "This virtual machine's siblings do not share a core, so the SMT level only sets "
                  "the number of CPUs"
                : "In a virtual machine, siblings may not really share a core");
    if (strstr(hypervisor, "entitled"))
        say(text, "Every run was limited by the partition (%s).", hypervisor);
}

static void on_sensor(char *text, const Study *study)
{
    unsigned flags = 0;
    study_for_each (group, study)
        flags |= group->flags;
    if (flags & FLAG_SHORT_FOR_SENSOR && study->verdicts[GOAL_LEAST_ENERGY].choice)
        say(text, "Some runs were too short for the power sensor, so do not rely on their energy. "
                  "Use a longer job.");
}

static void add_on_files(Notes *notes, const Recordings *recordings, const Study *study)
{
    const struct Recording *file = &recordings->items[study->first->context->recording];
    if (study->is_one_of_several)
        notes_add(notes,
                  must_format("%s disagrees with another file of the same command and "
                              "machine, in its results or its CPUs, so they are not averaged. "
                              "Was the job rebuilt? smtmon compare shows the change.",
                              file->path));
    for (int dimension = DIMENSION_FIRST_PARAM; dimension < dimension_count(); dimension++) {
        const char *name = dimension_info(dimension)->name;
        if (recordings->runs.guessed_params & study->varying & DIMENSION_BIT(dimension))
            notes_add(notes,
                      must_format("The column %s is unknown to smtmon, but separates unlike runs, "
                                  "so its values are kept apart as a param's are. Name it "
                                  "param:%s or, if it is the thread count, threads.",
                                  name, name));
    }
    if (file->samples_only)
        notes_add(notes, must_strdup("There is no runs file, so runs are told apart only by their "
                                     "SMT level: warm-ups, failures and other placements may be "
                                     "mixed in."));
}

static void add_on_single_runs(Notes *notes, const Study *study)
{
    notes_add(notes, must_format("%s: this ranks these runs, but cannot show that the next would "
                                 "rank the same. Record with --repeat 5 to find out.",
                                 study->result_count == study->group_count
                                     ? "Each setting ran once, so there are no intervals"
                                     : "The leading setting has only one run that counts"));
}

void cautions_add(Notes *notes, const Recordings *recordings, const Study *study,
                  bool with_objection)
{
    static Caution *const cautions[] = {
        on_trivial_runs, on_failures,     on_later_failures, on_idle_server,  on_client,
        on_placement,    on_threads,      on_extra_threads,  on_fixed_length, on_odd_runs,
        on_disturbance,  on_requirements, on_guest,          on_sensor};
    char text[SENTENCE_MAX] = "There is no winner, since ";
    if (with_objection && study->objection.kind)
        notes_add(notes, must_strdup(objection_say(text, study, &study->objection)));
    if (recordings && !study->tuning.note && main_verdict(study)->outcome == OUTCOME_UNTESTED)
        add_on_single_runs(notes, study);
    if (recordings && recordings->count)
        add_on_files(notes, recordings, study);
    for (size_t i = 0; i < COUNT_OF(cautions); i++) {
        text[0] = '\0';
        cautions[i](text, study);
        if (*text)
            notes_add(notes, must_strdup(text));
    }
}
