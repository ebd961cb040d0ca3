#include "analysis/study_analysis.h"

#include <stdlib.h>

#include "analysis/comparable.h"
#include "analysis/eligible.h"
#include "analysis/groups.h"
#include "analysis/tuning.h"
#include "analysis/verdict.h"
#include "base/memory.h"
#include "base/order.h"

static double lowest_mean(const Study *study, Quantity quantity, int smt)
{
    const Group *lowest = study_lowest(study, quantity, smt);
    return lowest ? lowest->of[quantity].mean : NAN;
}

static void measure_distance(const Study *study, Group *group)
{
    Summary *distance = &group->of[QUANTITY_DISTANCE];
    *distance = (Summary){0};
    for (size_t i = 0; group->of[METRIC_JOULES].count && i < group->run_count; i++)
        summary_add(distance, study_value(study, group->runs[i], QUANTITY_DISTANCE));
    summary_finish(distance);
}

/* Runs that cannot be compared have no speed-up over each other. */
static void relate_groups(Study *study)
{
    study->least_time = lowest_mean(study, QUANTITY_TIME, ANY_SMT);
    study->least_joules = lowest_mean(study, METRIC_JOULES, ANY_SMT);
    double smt1_time = lowest_mean(study, QUANTITY_TIME, 1);
    study_for_each (group, study) {
        measure_distance(study, group);
        if (study->objection.kind)
            continue;
        double seconds = group->of[QUANTITY_TIME].mean;
        group->speedup = study->groups[0].of[QUANTITY_TIME].mean / seconds;
        group->smt_gain_pct = group->setting.smt > 1 ? 100 * (smt1_time / seconds - 1) : NAN;
    }
}

/* The numeric dimension in which neighbouring groups most often differ alone. SMT levels are told
 * apart by colour, so they are never the axis. */
static Dimension choose_axis(const Study *study)
{
    size_t steps[DIMENSION_LIMIT] = {0};
    Dimension axis = DIMENSION_THREADS;
    for (size_t i = 1; i < study->group_count; i++) {
        DimensionMask changed =
            setting_differences(&study->groups[i - 1].setting, &study->groups[i].setting);
        Dimension first = __builtin_ctz(changed);
        if (changed == DIMENSION_BIT(first) && first != DIMENSION_SMT &&
            dimension_is_numeric(first) && ++steps[first] > steps[axis])
            axis = first;
    }
    study_for_each (group, study)
        if (isnan(dimension_number(axis, setting_get(&group->setting, axis))))
            return DIMENSION_THREADS;
    return axis;
}

static int by_time_then_energy(const void *left, const void *right)
{
    const Summary *a = (*(Group *const *)left)->of, *b = (*(Group *const *)right)->of;
    int order = ORDER(a[QUANTITY_TIME].mean, b[QUANTITY_TIME].mean);
    return order ? order : ORDER(a[METRIC_JOULES].mean, b[METRIC_JOULES].mean);
}

static void mark_pareto_front(Study *study)
{
    Group **order = must_calloc(study->group_count, sizeof(Group *));
    size_t count = 0;
    for (size_t i = 0; i < study->group_count; i++)
        if (study->groups[i].of[METRIC_JOULES].count)
            order[count++] = &study->groups[i];
    qsort(order, count, sizeof(Group *), by_time_then_energy);
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        order[i]->pareto = order[i]->of[METRIC_JOULES].mean < least;
        least = fmin(least, order[i]->of[METRIC_JOULES].mean);
    }
    free(order);
}

static void survey_runs(Study *study)
{
    const Run *latest = study->first = study->runs[0];
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        study->first = run < study->first ? run : study->first;
        latest = run > latest ? run : latest;
        study->flags |= run->flags;
        if (i && setting_equal(&study->runs[i - 1]->context->setting, &run->context->setting))
            continue;
        study->varying |=
            setting_differences(&study->runs[0]->context->setting, &run->context->setting);
        study->notable |= study->varying | setting_notable(&run->context->setting);
    }
    Error already_reported; /* when the options, or the files, were read */
    study->latest = latest;
    aim_parse(&study->aim, latest->context->goal, latest->context->require, &already_reported);
    tuning_survey(study, latest);
}

void study_analyse(Study *study)
{
    survey_runs(study);
    groups_build(study);
    study->objection = comparable_check(study);
    study->axis = choose_axis(study);
    relate_groups(study);
    mark_pareto_front(study);
    eligible_decide(study);
    for (Goal goal = 0; goal < GOALS; goal++)
        verdict_reach(study, goal);
    tuning_reach(study);
}
