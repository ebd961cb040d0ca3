#include "analysis/study_list.h"

#include <stdlib.h>

#include "analysis/run_order.h"
#include "analysis/same_study.h"
#include "analysis/study_analysis.h"
#include "base/memory.h"
#include "base/order.h"

static int by_job_then_setting(const Run *a, const Run *b, const void *context)
{
    (void)context;
    int order = same_study_compare(a, b);
    return order ? order : setting_compare(&a->context->setting, &b->context->setting);
}

static int by_part(const Run *a, const Run *b, const void *context)
{
    const int *parts = context;
    return ORDER(parts[a->context->recording], parts[b->context->recording]);
}

static bool spans_files(const Run *const *runs, size_t count)
{
    const Run *first = runs[0], *last = runs[0];
    for (size_t i = 1; i < count; i++) {
        first = runs[i] < first ? runs[i] : first;
        last = runs[i] > last ? runs[i] : last;
    }
    return first->context->recording != last->context->recording;
}

static Study *add_study(StudyList *studies, const Run **runs, size_t count)
{
    if (!(studies->count & (studies->count - 1))) /* full at each power of two */
        studies->items = must_realloc(studies->items, 2 * studies->count + 1, sizeof(Study));
    Study *study = &studies->items[studies->count++];
    *study = (Study){.runs = runs,
                     .run_count = count,
                     .list = studies->list,
                     .standings = studies->standings,
                     .first = runs[0]};
    for (size_t i = 0; i < count; i++)
        study->first = runs[i] < study->first ? runs[i] : study->first;
    return study;
}

/* The runs of one job on one machine are one study, unless their files disagree. */
static void add_job(StudyList *studies, const Run **runs, size_t count, int *parts)
{
    if (!spans_files(runs, count) || same_study_split(runs, count, parts) == 1) {
        add_study(studies, runs, count);
        return;
    }
    runs_sort(runs, count, by_part, parts);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               parts[runs[end]->context->recording] == parts[runs[first]->context->recording])
            end++;
        add_study(studies, runs + first, end - first)->is_one_of_several = true;
    }
}

/* By bisection, since the runs are sorted. */
static size_t end_of_job(const Run *const *runs, size_t first, size_t count)
{
    size_t last = first, end = count;
    while (end - last > 1) {
        size_t middle = last + (end - last) / 2;
        *(same_study_compare(runs[first], runs[middle]) ? &end : &last) = middle;
    }
    return end;
}

static int by_first_run(const void *left, const void *right)
{
    return ORDER(((const Study *)left)->first, ((const Study *)right)->first);
}

void study_list_build(StudyList *studies, const RunList *runs)
{
    const Run **order = must_calloc(runs->count, sizeof(Run *));
    *studies = (StudyList){.runs = order,
                           .list = runs->items,
                           .standings = must_calloc(runs->count, sizeof(Standing)),
                           .study_numbers = must_calloc(runs->count, sizeof(int))};
    int last_file = 0;
    for (size_t i = 0; i < runs->count; i++) {
        order[i] = &runs->items[i];
        last_file =
            order[i]->context->recording > last_file ? order[i]->context->recording : last_file;
    }
    runs_sort(order, runs->count, by_job_then_setting, NULL);
    int *parts = must_calloc((size_t)last_file + 1, sizeof(int));
    for (size_t first = 0, end; first < runs->count; first = end) {
        end = end_of_job(order, first, runs->count);
        add_job(studies, order + first, end - first, parts);
    }
    free(parts);
    if (studies->count)
        qsort(studies->items, studies->count, sizeof(Study), by_first_run);
    for (size_t i = 0; i < studies->count; i++) {
        Study *study = &studies->items[i];
        study_analyse(study);
        for (size_t j = 0; j < study->run_count; j++)
            studies->study_numbers[study->runs[j] - studies->list] = (int)i;
    }
}

void study_list_free(StudyList *studies)
{
    for (size_t i = 0; i < studies->count; i++)
        free(studies->items[i].groups);
    free(studies->items);
    free(studies->runs);
    free(studies->standings);
    free(studies->study_numbers);
    *studies = (StudyList){0};
}

const Study *study_of_run(const StudyList *studies, const Run *run)
{
    return &studies->items[studies->study_numbers[run - studies->list]];
}
