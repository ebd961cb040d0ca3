/* What each marked region cost in each run, over all its threads, and on average in a group. */
#pragma once

#include "analysis/study_list.h"
#include "model/region.h"

enum {
    REGION_THREADS,
    REGION_CALLS,
    REGION_TIME,    /* added over the threads */
    REGION_SLOWEST, /* the time of the thread that spent longest in it */
    REGION_UNBALANCED,
    REGION_CYCLES,
    REGION_INSTRUCTIONS,
    REGION_IPC,
    REGION_FIGURES
};

typedef struct {
    int recording, run;
    char name[REGION_NAME_MAX];
    double of[REGION_FIGURES];
} RegionTotal;

/* Initialise it to {0}. */
typedef struct {
    RegionTotal *items;
    size_t count, capacity;
} RegionTotals;

void region_totals_add(RegionTotals *totals, int recording, int run, const RegionTable *table);
/* Call it after the last add, before summarising. */
void region_totals_finish(RegionTotals *totals);
void region_totals_free(RegionTotals *totals);

typedef struct {
    const char *name;
    Summary of[REGION_FIGURES]; /* over the group's runs that marked the region */
} RegionSummary;

/* By name. `totals` may be NULL. The caller frees the result. */
RegionSummary *region_totals_summarise(const RegionTotals *totals, const Group *group,
                                       size_t *count);
