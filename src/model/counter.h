/* The raw events behind the metrics. */
#pragma once

#include "model/metric.h"

/* A counter below METRIC_LIMIT counts the metric of that number. Most others give residency. */
typedef int Counter;
enum {
    COUNTER_MODE_CYCLES = METRIC_LIMIT,              /* one for each of the SMT_MODES, on POWER */
    COUNTER_ALONE = COUNTER_MODE_CYCLES + SMT_MODES, /* Intel: ticks with the sibling halted */
    COUNTER_BASE,        /* what those are a share of, where that is not cycles */
    COUNTER_DISTRIBUTED, /* Intel: ticks, halved while the sibling runs */
    COUNTER_HELPER,      /* opened only so that the kernel accepts another event */
    COUNTER_CYCLES_S,    /* no event: the time that the cycles stand for, earlier ticks' included */
    COUNTER_LIMIT
};

/* One CPU's counts over one tick. NAN means not counted. */
typedef struct {
    double of[COUNTER_LIMIT];
    bool impossible;
} Counts;

static inline void counts_clear(Counts *counts)
{
    for (Counter counter = 0; counter < COUNTER_LIMIT; counter++)
        counts->of[counter] = NAN;
    counts->impossible = false;
}

static inline bool counter_is_mode(Counter counter)
{
    return counter >= COUNTER_MODE_CYCLES && counter <= COUNTER_ALONE;
}
