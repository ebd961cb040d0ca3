#include "analysis/study.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/verdict.h"
#include "base/memory.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

const int goal_quantities[] = {QUANTITY_TIME, METRIC_JOULES, QUANTITY_DISTANCE};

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

static int compare_settings(const Setting *a, const Setting *b)
{
    const unsigned keys[][2] = {
        {a->smt - 1U, b->smt - 1U}, /* unknown last */
        {a->method, b->method},
        {a->pin, b->pin},
        {0U - a->max_freq_khz, 0U - b->max_freq_khz}, /* no cap, then downwards */
        {a->threads, b->threads},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return ORDER(keys[i][0], keys[i][1]);
    return 0;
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
        order = compare_settings(&a->setting, &b->setting);
    return order ? order : ORDER(a, b);
}

/* A sensor that reads zero for a whole run has measured nothing. */
static double run_joules(const Run *run)
{
    double joules = run->total.of[METRIC_JOULES];
    if (isnan(joules))
        joules = run->total.of[METRIC_WATTS] * run->elapsed_s;
    return joules > 0 ? joules : NAN;
}

static void summarise(Group *group)
{
    for (size_t i = 0; i < group->run_count; i++) {
        const Run *run = group->runs[i];
        double seconds = run->elapsed_s, joules = run_joules(run), of[QUANTITY_DISTANCE];
        memcpy(of, run->total.of, sizeof run->total.of);
        if (isnan(of[METRIC_IPC]))
            of[METRIC_IPC] = of[METRIC_INSTRUCTIONS] / of[METRIC_CYCLES];
        if (!(of[METRIC_WATTS] > 0))
            of[METRIC_WATTS] = joules / seconds;
        of[METRIC_JOULES] = joules;
        of[QUANTITY_TIME] = seconds;
        of[QUANTITY_WATTS_ABOVE_IDLE] = of[METRIC_WATTS] - run->idle_watts;
        of[QUANTITY_JOULES_ABOVE_IDLE] = joules - run->idle_watts * seconds;
        of[QUANTITY_ENERGY_DELAY] = joules * seconds;
        for (int quantity = 0; quantity < QUANTITY_DISTANCE; quantity++)
            summary_add(&group->of[quantity], of[quantity]);
        group->flags |= run->flags;
    }
    for (int quantity = 0; quantity < QUANTITY_DISTANCE; quantity++)
        summary_finish(&group->of[quantity]);
}

const Group *study_lowest(const Study *study, int quantity, int smt)
{
    const Group *lowest = NULL;
    for (size_t i = 0; i < study->group_count; i++) {
        const Group *group = &study->groups[i];
        if (group->of[quantity].count && (smt < 0 || group->setting.smt == smt) &&
            (!lowest || group->of[quantity].mean < lowest->of[quantity].mean))
            lowest = group;
    }
    return lowest;
}

static double lowest_mean(const Study *study, int quantity, int smt)
{
    const Group *lowest = study_lowest(study, quantity, smt);
    return lowest ? lowest->of[quantity].mean : NAN;
}

static void relate_groups(Study *study)
{
    double least_time = lowest_mean(study, QUANTITY_TIME, -1);
    double least_joules = lowest_mean(study, METRIC_JOULES, -1);
    double smt1_time = lowest_mean(study, QUANTITY_TIME, 1);
    for (Group *group = study->groups; group < study->groups + study->group_count; group++) {
        double seconds = group->of[QUANTITY_TIME].mean;
        group->speedup = study->groups[0].of[QUANTITY_TIME].mean / seconds;
        group->smt_gain_pct = group->setting.smt > 1 ? 100 * (smt1_time / seconds - 1) : NAN;
        for (size_t i = 0; i < group->run_count; i++) {
            const Run *run = group->runs[i];
            summary_add(&group->of[QUANTITY_DISTANCE],
                        hypot(run->elapsed_s / least_time, run_joules(run) / least_joules) /
                            M_SQRT2);
        }
        summary_finish(&group->of[QUANTITY_DISTANCE]);
    }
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

static void analyse(Study *study)
{
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        if (!i || run < study->first)
            study->first = run;
        study->flags |= run->flags;
        study->result_count += counts(run);
        study->group_count += counts(run) && starts_group(study, i);
    }
    study->groups = must_calloc(study->group_count, sizeof(Group));
    for (size_t i = 0, made = 0; i < study->result_count; i++) {
        if (starts_group(study, i))
            study->groups[made++] = (Group){study->runs[i]->setting, .runs = &study->runs[i]};
        study->groups[made - 1].run_count++;
    }
    for (size_t i = 0; i < study->group_count; i++)
        summarise(&study->groups[i]);
    relate_groups(study);
    mark_pareto_front(study);
    for (Goal goal = 0; goal < GOALS; goal++)
        verdict_reach(study, goal);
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
        analyse(&studies->items[i]);
    qsort(studies->items, count, sizeof(Study), by_first_run);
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

static int find_setting(const void *setting, const void *group)
{
    return compare_settings(setting, &((const Group *)group)->setting);
}

const Group *study_group(const Study *study, const Setting *setting)
{
    return bsearch(setting, study->groups, study->group_count, sizeof(Group), find_setting);
}
