#include "record/copies.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/same_study.h"
#include "base/memory.h"
#include "base/order.h"

/* A spreadsheet may have rounded a copy's times, so the start stands in for them if it is known. */
static int compare_runs(const Run *a, const Run *b, bool by_start)
{
    int order = ORDER(a->number, b->number);
    if (!order)
        order = by_start ? ORDER(fmax(run_figures(a).started, 0), fmax(run_figures(b).started, 0))
                         : ORDER(fmax(a->elapsed_s, 0), fmax(b->elapsed_s, 0));
    if (!order)
        order = setting_compare(&a->context->setting, &b->context->setting);
    if (!order)
        order = a->context->host != b->context->host
                    ? strcmp(a->context->host, b->context->host)
                    : strcmp(a->context->command, b->context->command);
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
        return run->context->format_version && original->context->format_version;
    /* Two short studies can start in the same second, so the times must agree once rounded. */
    for (int decimals = 1; decimals <= 6 && !isnan(run_figures(run).started); decimals++)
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
    while (end < runs->count &&
           runs->items[end].context->recording == runs->items[first].context->recording)
        end++;
    return end;
}

static bool has_same_figures(const Run *a, const Run *b)
{
    const RunFigures of_a = run_figures(a), of_b = run_figures(b);
    for (int i = 0; i < JOB_METRICS_LIMIT; i++)
        if (ORDER(of_a.job_metrics[i], of_b.job_metrics[i]))
            return false;
    Error difference;
    return !compare_runs(a, b, false) && same_study_check(a, b, &difference) &&
           !ORDER(of_a.started, of_b.started) &&
           !ORDER(of_a.total.of[METRIC_JOULES], of_b.total.of[METRIC_JOULES]) &&
           a->flags == b->flags;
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
    for (size_t i = 0; i < runs->count; i++)
        dropped[runs->items[i].context->recording] += is_copy[i];
    run_list_drop_marked(runs, is_copy);
    memset(is_copy, false, runs->count);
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
