#include "analysis/study_list.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/siblings.h"
#include "analysis/tuning.h"
#include "analysis/verdict.h"
#include "base/memory.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_studies(const Run *a, const Run *b)
{
    const char *const texts[][2] = {
        {a->command, b->command},           {a->host, b->host},
        {a->cpu_model, b->cpu_model},       {a->kernel, b->kernel},
        {a->power_source, b->power_source},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        int order = texts[i][0] == texts[i][1] ? 0 : strcmp(texts[i][0], texts[i][1]);
        if (order)
            return order;
    }
    /* Files that do not say where or what they ran may have nothing in common. */
    if ((!*a->host || !*a->command) && a->recording != b->recording)
        return ORDER(a->recording, b->recording);
    return ORDER(a->flags & FLAG_SYNTHETIC, b->flags & FLAG_SYNTHETIC);
}

static bool counts(const Run *run)
{
    return run_is_result(run) && run->elapsed_s > 0;
}

static int by_study_then_setting(const void *left, const void *right)
{
    const Run *a = *(const Run *const *)left, *b = *(const Run *const *)right;
    int order = compare_studies(a, b);
    if (!order)
        order = counts(b) - counts(a);
    if (!order && counts(a))
        order = setting_compare(&a->setting, &b->setting);
    return order ? order : ORDER(a, b);
}

static void summarise(const Study *study, Group *group)
{
    for (size_t i = 0; i < group->run_count; i++) {
        if (!tuning_counts(study, group->runs[i]))
            continue;
        double of[QUANTITIES];
        quantities_of_run(group->runs[i], of);
        for (Quantity quantity = 0; quantity < quantity_count(); quantity++)
            summary_add(&group->of[quantity], of[quantity]);
        group->flags |= group->runs[i]->flags;
    }
    for (Quantity quantity = 0; quantity < QUANTITIES; quantity++)
        summary_finish(&group->of[quantity]);
}

static double lowest_mean(const Study *study, Quantity quantity, int smt)
{
    const Group *lowest = study_lowest(study, quantity, smt);
    return lowest ? lowest->of[quantity].mean : NAN;
}

static void measure_distance(Group *group, double least_time, double least_joules)
{
    Summary *distance = &group->of[QUANTITY_DISTANCE];
    *distance = (Summary){0};
    for (size_t i = 0; group->of[METRIC_JOULES].count && i < group->run_count; i++) {
        double of[QUANTITIES];
        quantities_of_run(group->runs[i], of);
        summary_add(distance, quantity_distance(of, least_time, least_joules));
    }
    summary_finish(distance);
}

static const Requirement *first_unmet(const Aim *aim, const Group *group)
{
    for (const Requirement *each = aim->requirements;
         each < aim->requirements + aim->requirement_count; each++)
        if (!requirement_met(each, group->of[each->quantity].mean))
            return each;
    return NULL;
}

static void relate_groups(Study *study)
{
    double least_time = lowest_mean(study, QUANTITY_TIME, ANY_SMT);
    double least_joules = lowest_mean(study, METRIC_JOULES, ANY_SMT);
    double smt1_time = study->withheld ? NAN : lowest_mean(study, QUANTITY_TIME, 1);
    study_for_each (group, study) {
        double seconds = group->of[QUANTITY_TIME].mean;
        group->speedup = study->groups[0].of[QUANTITY_TIME].mean / seconds;
        group->smt_gain_pct = group->setting.smt > 1 ? 100 * (smt1_time / seconds - 1) : NAN;
        measure_distance(group, least_time, least_joules);
        group->unmet = first_unmet(&study->aim, group);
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

static bool starts_group(const Study *study, size_t i)
{
    return !i || !setting_equal(&study->runs[i - 1]->setting, &study->runs[i]->setting);
}

static void survey_runs(Study *study)
{
    const Run *latest = study->first = study->runs[0];
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        study->first = run < study->first ? run : study->first;
        latest = run > latest ? run : latest;
        study->flags |= run->flags;
        study->result_count += counts(run);
        if (!starts_group(study, i))
            continue;
        study->group_count += counts(run);
        study->varying |= setting_differences(&study->runs[0]->setting, &run->setting);
        study->notable |= study->varying | setting_notable(&run->setting);
    }
    Error already_reported; /* when the options, or the files, were read */
    aim_parse(&study->aim, latest->goal, latest->require, &already_reported);
    tuning_survey(study, latest);
}

static void analyse(Study *study)
{
    study->groups = must_calloc(study->group_count, sizeof(Group));
    for (size_t i = 0, made = 0; i < study->result_count; i++) {
        if (starts_group(study, i))
            study->groups[made++] = (Group){study->runs[i]->setting, .runs = &study->runs[i]};
        study->groups[made - 1].run_count++;
    }
    study_for_each (group, study)
        summarise(study, group);
    study->withheld = siblings_doubt(study);
    study->axis = choose_axis(study);
    relate_groups(study);
    mark_pareto_front(study);
    for (Goal goal = 0; goal < GOALS; goal++)
        verdict_reach(study, goal);
    tuning_reach(study);
}

static int by_first_run(const void *left, const void *right)
{
    return ORDER(((const Study *)left)->first, ((const Study *)right)->first);
}

void study_list_build(StudyList *studies, const RunList *runs)
{
    const Run **order = must_calloc(runs->count, sizeof(Run *));
    for (size_t i = 0; i < runs->count; i++)
        order[i] = &runs->items[i];
    qsort(order, runs->count, sizeof(Run *), by_study_then_setting);

    size_t count = 0;
    for (size_t i = 0; i < runs->count; i++)
        count += !i || compare_studies(order[i - 1], order[i]);
    *studies = (StudyList){must_calloc(count, sizeof(Study)), .runs = order};
    for (size_t i = 0; i < runs->count; i++) {
        if (!i || compare_studies(order[i - 1], order[i]))
            studies->items[studies->count++].runs = &order[i];
        studies->items[studies->count - 1].run_count++;
    }
    for (size_t i = 0; i < count; i++)
        survey_runs(&studies->items[i]);
    qsort(studies->items, count, sizeof(Study), by_first_run);
    for (size_t i = 0; i < count; i++)
        analyse(&studies->items[i]);
}

void study_list_free(StudyList *studies)
{
    for (size_t i = 0; i < studies->count; i++)
        free(studies->items[i].groups);
    free(studies->items);
    free(studies->runs);
    *studies = (StudyList){0};
}

const Study *study_of_run(const StudyList *studies, const Run *run)
{
    for (size_t i = 0; i < studies->count; i++)
        if (compare_studies(studies->items[i].first, run) == 0)
            return &studies->items[i];
    return NULL;
}
