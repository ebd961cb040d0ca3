#include "record/copies.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/same_study.h"
#include "base/memory.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* A spreadsheet may have rounded a copy's times, so the start stands in for them if it is known. */
static int compare_runs(const Run *a, const Run *b, bool by_start)
{
    int order = ORDER(a->number, b->number);
    if (!order)
        order = by_start ? ORDER(fmax(a->started, 0), fmax(b->started, 0))
                         : ORDER(fmax(a->elapsed_s, 0), fmax(b->elapsed_s, 0));
    if (!order)
        order = setting_compare(&a->setting, &b->setting);
    if (!order)
        order = a->host != b->host ? strcmp(a->host, b->host) : strcmp(a->command, b->command);
    return order;
}

static int by_identity(const void *left, const void *right, void *by_start)
{
    const Run *a = *(const Run *const *)left, *b = *(const Run *const *)right;
    int order = compare_runs(a, b, *(bool *)by_start);
    return order ? order : ORDER(a, b);
}

static bool is_rounded(double rounded, double exact, int decimals)
{
    double scale = pow(10, decimals);
    return fabs(rounded * scale - round(exact * scale)) < 1e-6;
}

static bool is_copy_of(const Run *run, const Run *original, bool by_start)
{
    if (compare_runs(run, original, by_start))
        return false;
    if (!by_start) /* smtmon's own times have too many digits to agree by chance */
        return run->format_version && original->format_version;
    /* Two short studies can start in the same second, so the times must agree once rounded. */
    for (int decimals = 1; decimals <= 6 && !isnan(run->started); decimals++)
        if (is_rounded(run->elapsed_s, original->elapsed_s, decimals) ||
            is_rounded(original->elapsed_s, run->elapsed_s, decimals))
            return true;
    return false;
}

static void mark_same_runs(const RunList *runs, bool by_start, bool *is_copy)
{
    const Run **order = must_calloc(runs->count, sizeof(Run *));
    for (size_t i = 0; i < runs->count; i++)
        order[i] = &runs->items[i];
    qsort_r(order, runs->count, sizeof(Run *), by_identity, &by_start);
    for (size_t i = 1; i < runs->count; i++)
        is_copy[order[i] - runs->items] |= is_copy_of(order[i], order[i - 1], by_start);
    free(order);
}

static size_t end_of_file(const RunList *runs, size_t first)
{
    size_t end = first;
    while (end < runs->count && runs->items[end].recording == runs->items[first].recording)
        end++;
    return end;
}

static bool has_same_figures(const Run *a, const Run *b)
{
    for (int i = 0; i < JOB_METRICS_LIMIT; i++)
        if (ORDER(a->job_metrics[i], b->job_metrics[i]))
            return false;
    Error difference;
    return !compare_runs(a, b, false) && same_study_check(a, b, &difference) &&
           !ORDER(a->started, b->started) &&
           !ORDER(a->total.of[METRIC_JOULES], b->total.of[METRIC_JOULES]) && a->flags == b->flags;
}

/* Single rows of hand-made tables can agree by chance, so there a whole file must be the start of
 * the other. */
static void mark_same_files(const RunList *runs, bool *is_copy)
{
    for (size_t first = 0, end; first < runs->count; first = end) {
        end = end_of_file(runs, first);
        for (size_t other = end, other_end; other < runs->count; other = other_end) {
            other_end = end_of_file(runs, other);
            size_t common = end - first < other_end - other ? end - first : other_end - other,
                   same = 0;
            while (same < common &&
                   has_same_figures(&runs->items[first + same], &runs->items[other + same]))
                same++;
            /* The shorter goes, so that a table and its earlier version stay one study. */
            if (same == common)
                memset(is_copy + (end - first < other_end - other ? first : other), true, common);
        }
    }
}

static bool numbers_rise(const RunList *runs)
{
    for (size_t i = 1; i < runs->count; i++)
        if (runs->items[i].number <= runs->items[i - 1].number)
            return false;
    return true;
}

static void drop_marked(RunList *runs, bool *is_copy, size_t *dropped)
{
    size_t kept = 0;
    for (size_t i = 0; i < runs->count; i++) {
        dropped[runs->items[i].recording] += is_copy[i];
        if (!is_copy[i])
            runs->items[kept++] = runs->items[i];
        is_copy[i] = false;
    }
    runs->count = kept;
}

void copies_drop(RunList *runs, size_t *dropped)
{
    if (numbers_rise(runs))
        return;
    bool *is_copy = must_calloc(runs->count, sizeof(bool));
    mark_same_files(runs, is_copy);
    drop_marked(runs, is_copy, dropped);
    for (int by_start = 0; by_start < 2; by_start++) {
        mark_same_runs(runs, by_start, is_copy);
        drop_marked(runs, is_copy, dropped);
    }
    free(is_copy);
}
