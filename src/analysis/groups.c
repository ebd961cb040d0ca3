#include "analysis/groups.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/odd_runs.h"
#include "analysis/run_order.h"
#include "analysis/tuning.h"
#include "base/memory.h"

static Standing first_standing(const Study *study, const Run *run)
{
    if (!run_is_result(run))
        return STANDING_FLAGGED;
    /* A table that is judged by a figure of its own needs no times. */
    if (isnan(run->elapsed_s) ? isnan(study_value(study, run, study_main_quantity(study)))
                              : run->elapsed_s <= 0)
        return STANDING_NO_TIME;
    if (!tuning_counts(study, run))
        return STANDING_SUPERSEDED;
    /* Alone, a throttled run still says how long the job took; and tune looks for the best under
     * the quota. */
    if (run->flags & FLAG_THROTTLED && study->varying && !study->tuning.note)
        return STANDING_THROTTLED;
    return STANDING_COUNTS;
}

/* Where the job's own figure is the goal, its time may vary as it likes. */
static void decide_standings(const Study *study)
{
    for (size_t i = 0; i < study->run_count; i++)
        *study_standing(study, study->runs[i]) = first_standing(study, study->runs[i]);
    Goal goal = study->aim.goal;
    if (study_main_quantity(study) == QUANTITY_TIME && goal != GOAL_FASTEST)
        odd_runs_mark(study, GOAL_FASTEST);
    if (aim_quantity(&study->aim, goal) != QUANTITY_DISTANCE)
        odd_runs_mark(study, goal);
    if (goal == GOAL_BALANCED ||
        (goal == GOAL_FASTEST && !isnan(study_value(study, study->runs[0], METRIC_JOULES))))
        odd_runs_mark(study, GOAL_LEAST_ENERGY);
}

static void summarise(const Study *study, Group *group)
{
    Summary cpu = {0};
    for (size_t i = 0; i < group->run_count; i++) {
        double of[QUANTITIES];
        quantities_of_run(group->runs[i], of);
        if (study->latest->flags & FLAG_FROZEN_SENSOR) { /* it was, too, before a load showed it */
            Run run = *group->runs[i];
            run.flags |= FLAG_FROZEN_SENSOR;
            quantities_of_run(&run, of);
        }
        for (int quantity = 0, count = quantity_count(); quantity < count; quantity++)
            if (!isnan(of[quantity]))
                summary_add(&group->of[quantity], of[quantity]);
        summary_add(&cpu, run_cpu_s(group->runs[i]));
        group->flags |= group->runs[i]->flags;
    }
    for (Quantity quantity = 0; quantity < QUANTITIES; quantity++)
        summary_finish(&group->of[quantity]);
    group->cpu_s = cpu.count ? cpu.mean : NAN;
    group->speedup = group->smt_gain_pct = NAN;
}

/* A warm-up, or a run that the user stopped, says nothing of its setting unless it failed. */
static void count_attempt(const Study *study, Group *group, const Run *run)
{
    bool failed = run->flags & FLAG_FAILED ||
                  (run->exit_status > 0 && !run_is_result(run) && !(run->flags & FLAG_STOPPED));
    bool says_nothing = run->flags & (FLAG_WARMUP | FLAG_SUSPENDED) ||
                        (run->flags & FLAG_STOPPED && !(run->flags & FLAG_CUT_SHORT));
    if (says_nothing && !failed)
        return;
    group->attempts++;
    group->failures += failed;
    if (!study_counts(study, run) && (failed || !group->failures))
        group->left_out = run;
}

static size_t end_of_setting(const Study *study, size_t first, bool *any_counts)
{
    size_t end = first;
    *any_counts = false;
    for (; end < study->run_count && setting_equal(&study->runs[first]->context->setting,
                                                   &study->runs[end]->context->setting);
         end++)
        *any_counts |= study_counts(study, study->runs[end]);
    return end;
}

static void allocate_groups(Study *study)
{
    size_t settings = 0, with_results = 0;
    for (size_t first = 0; first < study->run_count; settings++) {
        bool any_counts;
        first = end_of_setting(study, first, &any_counts);
        with_results += any_counts;
    }
    study->groups = must_calloc(settings, sizeof(Group));
    study->empty_groups = study->groups + with_results;
}

void groups_build(Study *study)
{
    decide_standings(study);
    allocate_groups(study);
    const Run **rest = must_calloc(study->run_count, sizeof(Run *));
    size_t rest_count = 0;
    for (size_t first = 0, end; first < study->run_count; first = end) {
        bool any_counts;
        end = end_of_setting(study, first, &any_counts);
        Group *group = any_counts ? &study->groups[study->group_count++]
                                  : &study->empty_groups[study->empty_group_count];
        *group = (Group){study->runs[first]->context->setting,
                         .runs = study->runs + study->result_count};
        for (size_t i = first; i < end; i++) {
            const Run *run = study->runs[i];
            count_attempt(study, group, run);
            *(study_counts(study, run) ? &group->runs[group->run_count++] : &rest[rest_count++]) =
                run;
        }
        study->result_count += group->run_count;
        study->empty_group_count += !any_counts && group->attempts;
        summarise(study, group);
    }
    runs_sort_by_place(rest, rest_count);
    memcpy(study->runs + study->result_count, rest, rest_count * sizeof(Run *));
    free(rest);
}
