#include "analysis/region_totals.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static int by_run(const RegionTotal *a, const RegionTotal *b)
{
    return a->recording != b->recording ? a->recording - b->recording : a->run - b->run;
}

static int by_run_then_name(const void *left, const void *right)
{
    const RegionTotal *a = left, *b = right;
    return by_run(a, b) ? by_run(a, b) : strcmp(a->name, b->name);
}

/* Adds to the last total if that is of the same region and run. Needs room for one more. */
static void append(RegionTotals *totals, RegionTotal total)
{
    if (!totals->count || by_run_then_name(&totals->items[totals->count - 1], &total)) {
        totals->items[totals->count++] = total;
        return;
    }
    double *of = totals->items[totals->count - 1].of;
    for (int figure = 0; figure < REGION_FIGURES; figure++)
        if (figure == REGION_SLOWEST)
            of[figure] = fmax(of[figure], total.of[figure]);
        else
            value_add(&of[figure], total.of[figure]);
}

void region_totals_add(RegionTotals *totals, int recording, int run, const RegionTable *table)
{
    for (size_t row = 0; row < table->count; row++) {
        const Region *region = &table->items[row];
        RegionTotal total = {recording, run,
                             .of = {1, (double)region->calls, region->time_s, region->time_s,
                                    (double)region->unbalanced,
                                    region_count(table, region, METRIC_CYCLES),
                                    region_count(table, region, METRIC_INSTRUCTIONS), NAN}};
        memcpy(total.name, region->name, sizeof total.name);
        if (totals->count == totals->capacity) {
            totals->capacity = 2 * totals->capacity + 8;
            totals->items = must_realloc(totals->items, totals->capacity, sizeof total);
        }
        append(totals, total);
    }
}

void region_totals_finish(RegionTotals *totals)
{
    size_t count = totals->count;
    if (count)
        qsort(totals->items, count, sizeof(RegionTotal), by_run_then_name);
    totals->count = 0;
    for (size_t i = 0; i < count; i++)
        append(totals, totals->items[i]);
    for (size_t i = 0; i < totals->count; i++) {
        double *of = totals->items[i].of;
        of[REGION_IPC] = of[REGION_INSTRUCTIONS] / of[REGION_CYCLES];
    }
}

void region_totals_free(RegionTotals *totals)
{
    free(totals->items);
    *totals = (RegionTotals){0};
}

/* Puts the totals of the group's runs in `found`, unless that is NULL, and counts them. */
static size_t gather(const RegionTotals *totals, const Group *group, const RegionTotal **found)
{
    size_t count = 0;
    for (size_t i = 0; totals && i < group->run_count; i++) {
        RegionTotal key = {.recording = group->runs[i]->context->recording,
                           .run = group->runs[i]->number};
        size_t low = 0, high = totals->count;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (by_run(&totals->items[middle], &key) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        for (; low < totals->count && !by_run(&totals->items[low], &key); low++, count++)
            if (found)
                found[count] = &totals->items[low];
    }
    return count;
}

static int by_name(const void *left, const void *right)
{
    return strcmp((*(const RegionTotal *const *)left)->name,
                  (*(const RegionTotal *const *)right)->name);
}

RegionSummary *region_totals_summarise(const RegionTotals *totals, const Group *group,
                                       size_t *count)
{
    const RegionTotal **found = must_calloc(gather(totals, group, NULL), sizeof(RegionTotal *));
    size_t found_count = gather(totals, group, found);
    qsort(found, found_count, sizeof(RegionTotal *), by_name);
    *count = 0;
    for (size_t i = 0; i < found_count; i++)
        *count += !i || by_name(&found[i - 1], &found[i]);
    RegionSummary *summaries = must_calloc(*count, sizeof *summaries);
    for (size_t i = 0, made = 0; i < found_count; i++) {
        if (!i || by_name(&found[i - 1], &found[i]))
            summaries[made++].name = found[i]->name;
        for (int figure = 0; figure < REGION_FIGURES; figure++)
            summary_add(&summaries[made - 1].of[figure], found[i]->of[figure]);
    }
    for (size_t i = 0; i < *count; i++)
        for (int figure = 0; figure < REGION_FIGURES; figure++)
            summary_finish(&summaries[i].of[figure]);
    free(found);
    return summaries;
}
