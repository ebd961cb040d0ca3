#include "analysis/tally.h"

static double weight_of(const MetricInfo *info, const Values *part, double seconds)
{
    if (info->weight == WEIGHT_TIME)
        return seconds;
    return part->of[info->weight == WEIGHT_DENOMINATOR ? info->formula.denominator : METRIC_JOB_S];
}

void tally_add_metric(double *total, double *weight, Metric metric, const Values *part,
                      double seconds)
{
    double value = part->of[metric];
    if (isnan(value))
        return;
    const MetricInfo *info = metric_row(metric);
    if (info->is_count) {
        value_add(total, value);
    } else if (info->weight == WEIGHT_LATEST_ONLY) {
        *total = value;
    } else {
        double own = weight_of(info, part, seconds);
        if (!(own > 0))
            return;
        *weight += own;
        *total = isnan(*total) ? value : *total + (value - *total) * own / *weight;
    }
}

void tally_add(Values *total, TallyWeights *weights, const Values *part, double seconds,
               const MetricSet *metrics)
{
    for (int metric = 0; metric < metrics->count; metric++)
        tally_add_metric(&total->of[metric], &weights->of[metric], metric, part, seconds);
}
