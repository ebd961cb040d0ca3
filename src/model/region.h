/* What a job's marked regions have cost so far in a run. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "model/metric.h"

enum { REGION_NAME_MAX = 64, REGION_COUNTERS_MAX = 2 };

typedef struct {
    char name[REGION_NAME_MAX]; /* the job's own text */
    int thread;                 /* 0, 1, 2... in the order of each thread's first marker */
    uint64_t calls;
    uint64_t unbalanced;                /* ends without a begin, and begins that never ended */
    double time_s;                      /* NAN when no call has ended */
    double counts[REGION_COUNTERS_MAX]; /* NAN when not measured */
} Region;

typedef struct {
    Region *items; /* one for each region and thread, sorted by name, then thread */
    size_t count;
    Metric counters[REGION_COUNTERS_MAX]; /* what Region.counts holds */
    int counter_count;
    uint64_t dropped; /* markers beyond the limits on threads and regions */
} RegionTable;

/* NAN if the markers did not count that metric. */
static inline double region_count(const RegionTable *regions, const Region *region, Metric metric)
{
    for (int i = 0; i < regions->counter_count; i++)
        if (regions->counters[i] == metric)
            return region->counts[i];
    return NAN;
}
