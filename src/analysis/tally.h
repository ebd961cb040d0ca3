/* Totals of values, over CPUs or over ticks. */
#pragma once

#include "model/metric.h"

/* How much each metric's mean has behind it so far. Initialise it to {0}. */
typedef struct {
    double of[METRIC_LIMIT];
} TallyWeights;

/* Adds `part`, which covers `seconds`, to `total`, which starts cleared. Counts add up; the other
 * metrics become means, each weighted as its row in the table says. */
void tally_add(Values *total, TallyWeights *weights, const Values *part, double seconds,
               const MetricSet *metrics);
/* The same for one metric. `weight` is that of the parts so far. */
void tally_add_metric(double *total, double *weight, Metric metric, const Values *part,
                      double seconds);
