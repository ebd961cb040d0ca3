#include "analysis/study_list.h"

#include <stdlib.h>

#include "analysis/same_study.h"
#include "analysis/study_analysis.h"
#include "base/memory.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int by_setting_then_place(const Run *a, const Run *b)
{
    int order = setting_compare(&a->setting, &b->setting);
    return order ? order : ORDER(a, b);
}

static int by_job(const void *left, const void *right)
{
    const Run *a = *(const Run *const *)left, *b = *(const Run *const *)right;
    int order = same_study_compare(a, b);
    return order ? order : by_setting_then_place(a, b);
}

static int by_part(const void *left, const void *right, void *context)
{
    const Run *a = *(const Run *const *)left, *b = *(const Run *const *)right;
    const int *parts = context;
    int order = ORDER(parts[a->recording], parts[b->recording]);
    return order ? order : by_setting_then_place(a, b);
}

static bool spans_files(const Run *const *runs, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (runs[i]->recording != runs[0]->recording)
            return true;
    return false;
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
    qsort_r(runs, count, sizeof(Run *), by_part, parts);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && parts[runs[end]->recording] == parts[runs[first]->recording])
            end++;
        add_study(studies, runs + first, end - first)->is_one_of_several = true;
    }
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
        last_file = order[i]->recording > last_file ? order[i]->recording : last_file;
    }
    qsort(order, runs->count, sizeof(Run *), by_job);
    int *parts = must_calloc((size_t)last_file + 1, sizeof(int));
    for (size_t first = 0, end = 0; first < runs->count; first = end) {
        while (end < runs->count && same_study_compare(order[first], order[end]) == 0)
            end++;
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
