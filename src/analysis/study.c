#include "analysis/study.h"

#include <stdlib.h>

const StandingInfo standings[STANDINGS] = {
    [STANDING_COUNTS] = {"", ""},
    [STANDING_FLAGGED] = {"", ""},
    [STANDING_NO_TIME] = {"no-time", "no time was recorded"},
    [STANDING_THROTTLED] = {"", "a CPU quota held the job back"},
    [STANDING_ODD] = {"odd", "far from the other runs of the same setting"},
    [STANDING_SUPERSEDED] = {"superseded", "the winner's figures come from its fresh runs alone"},
};

static int find_setting(const void *setting, const void *group)
{
    return setting_compare(setting, &((const Group *)group)->setting);
}

const Group *study_group(const Study *study, const Setting *setting)
{
    return bsearch(setting, study->groups, study->group_count, sizeof(Group), find_setting);
}

const Group *study_tried_group(const Study *study, const Setting *setting)
{
    const Group *group = study_group(study, setting);
    return group ? group
                 : bsearch(setting, study->empty_groups, study->empty_group_count, sizeof(Group),
                           find_setting);
}

Quantity study_first_figure(const Study *study)
{
    for (Quantity each = QUANTITY_FIRST_JOB_METRIC; each < quantity_count(); each++)
        if (study_lowest(study, each, ANY_SMT))
            return each;
    return QUANTITY_TIME;
}

double study_value(const Study *study, const Run *run, Quantity quantity)
{
    if (quantity != QUANTITY_DISTANCE)
        return quantity_of_run(run, quantity);
    double of[QUANTITIES];
    of[QUANTITY_TIME] = quantity_seconds(run);
    of[METRIC_JOULES] = quantity_joules(run);
    return quantity_distance(of, study->least_time, study->least_joules);
}

/* A table that does not describe its machine is taken to reach up to the whole of it. */
static bool uses_whole_machine(const Study *study, const Group *group)
{
    const Run *run = group->runs[0];
    int smt = group->setting.smt, threads = group->setting.threads, cpus = run_cpu_count(run);
    if (run->context->max_smt && smt && smt != run->context->max_smt)
        return false;
    if (*run->context->client && !(study->varying & DIMENSION_BIT(DIMENSION_THREADS)))
        return true;
    if (cpus || run->context->cores)
        return threads == (int)fmin(cpus ? cpus : run->context->cores * fmax(smt, 1),
                                    ceil(run->context->cpu_quota));
    return study->varying & DIMENSION_BIT(DIMENSION_SMT) &&
           smt == study->groups[study->group_count - 1].setting.smt;
}

const Group *study_default(const Study *study, const Group *like)
{
    if (study->tuning.default_run)
        return study_group(study, &study->tuning.default_run->context->setting);
    const Group *found = NULL;
    study_for_each (group, study) {
        const Setting *setting = &group->setting;
        if (!setting->pin && !setting->max_freq_khz &&
            !(setting_differences(setting, &like->setting) & EVERY_PARAM) &&
            (!found || setting->smt > found->setting.smt ||
             setting->threads > found->setting.threads) &&
            uses_whole_machine(study, group))
            found = group;
    }
    return found;
}

static bool at_level(const Group *group, int smt)
{
    return smt == ANY_SMT || group->setting.smt == smt;
}

const Group *study_lowest(const Study *study, Quantity quantity, int smt)
{
    const Group *lowest = NULL;
    study_for_each (group, study)
        if (group->of[quantity].count && at_level(group, smt) &&
            (!lowest || group->of[quantity].mean < lowest->of[quantity].mean))
            lowest = group;
    return lowest;
}

bool study_is_candidate(const Study *study, const Group *group, Goal goal)
{
    return !study->objection.kind && aim_includes(&study->aim, goal) && !group->unmet &&
           !group->unreliable && group->of[aim_quantity(&study->aim, goal)].count;
}

/* A search has weighed its single runs against those of their neighbours. */
const Group *study_to_apply(const Study *study, Goal goal)
{
    const Verdict *verdict = &study->verdicts[goal];
    return verdict->outcome != OUTCOME_UNTESTED || study->tuning.note ? verdict->choice : NULL;
}

const Group *study_best(const Study *study, Goal goal, int smt)
{
    const Group *best = NULL;
    Quantity quantity = aim_quantity(&study->aim, goal);
    study_for_each (group, study)
        if (study_is_candidate(study, group, goal) && at_level(group, smt) &&
            (!best || goal_prefers(goal, group->of[quantity].mean, best->of[quantity].mean)))
            best = group;
    return best;
}

/* Where the job's own figure is the goal, its runs are often of fixed length, and so the verdicts
 * on time and energy would mislead. */
int study_goals_shown(const Study *study, Goal shown[GOALS])
{
    int count = 0;
    shown[count++] = study->aim.goal;
    if (study->tuning.note) /* its settings were chosen for that goal alone */
        return count;
    for (Goal goal = 0; goal < GOALS && goals[study->aim.goal].quantity != NAMED_BY_USER; goal++)
        if (goal != study->aim.goal && aim_includes(&study->aim, goal))
            shown[count++] = goal;
    return count;
}

Quantity study_main_quantity(const Study *study)
{
    return aim_main_quantity(&study->aim);
}
