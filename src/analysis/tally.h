/* Totals of values, over CPUs or over ticks. */
#pragma once

#include "model/metric.h"

/* How much each metric's mean has behind it so far. Start with all zero. */
typedef struct {
    double of[METRIC_FIRST_EXTRA];
} TallyWeights;

/* Adds `part`, which covers `seconds`, to `total`, which starts cleared. Counts add up; the other
 * metrics become means, weighted so that IPC is all instructions over all cycles, and so on. */
void tally_add(Values *total, TallyWeights *weights, const Values *part, double seconds,
               const MetricSet *metrics);
