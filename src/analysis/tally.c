#include "analysis/tally.h"

static double weight_of(Metric metric, const Values *part, double seconds)
{
    switch (metric) {
    case METRIC_IPC:
        return part->of[METRIC_CYCLES];
    case METRIC_JOB_PCT:
    case METRIC_OTHER_PCT:
    case METRIC_STEAL_PCT:
    case METRIC_WATTS:
        return seconds;
    default:
        return part->of[METRIC_JOB_S];
    }
}

void tally_add(Values *total, TallyWeights *weights, const Values *part, double seconds,
               const MetricSet *metrics)
{
    for (int metric = 0; metric < metrics->count; metric++) {
        double value = part->of[metric], *sum = &total->of[metric];
        if (isnan(value))
            continue;
        if (metric == METRIC_PROGRESS_PCT) {
            *sum = value;
        } else if (metric_info(metrics, metric).is_count) {
            value_add(sum, value);
        } else {
            double weight = weight_of(metric, part, seconds);
            if (!(weight > 0))
                continue;
            weights->of[metric] += weight;
            *sum = isnan(*sum) ? value : *sum + (value - *sum) * weight / weights->of[metric];
        }
    }
}
