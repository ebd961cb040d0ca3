#include "analysis/tick_sum.h"

/* Some shares and rates are of the job's time; the rest are of the time that passed. */
static double weight_of(const Sample *sample, Metric metric)
{
    const double *of = sample->total.of;
    bool of_job_time = metric == METRIC_GHZ || metric == METRIC_COVERAGE_PCT ||
                       (metric >= METRIC_SMT1_PCT && metric < METRIC_SMT1_PCT + SMT_MODES);
    if (metric == METRIC_IPC && !isnan(of[METRIC_CYCLES]))
        return of[METRIC_CYCLES];
    return of_job_time && !isnan(of[METRIC_JOB_S]) ? of[METRIC_JOB_S] : sample->interval_s;
}

void tick_sum_add(TickSum *sum, const Sample *sample)
{
    static const MetricSet any;
    for (Metric metric = 0; metric < METRIC_LIMIT; metric++) {
        double value = sample->total.of[metric];
        if (isnan(value))
            continue;
        if (metric == METRIC_PROGRESS_PCT || metric_info(&any, metric).is_count) {
            sum->sum[metric] = value + (metric == METRIC_PROGRESS_PCT ? 0 : sum->sum[metric]);
            sum->weight[metric] = 1;
        } else {
            double weight = weight_of(sample, metric);
            sum->sum[metric] += value * weight;
            sum->weight[metric] += weight;
        }
    }
}

void tick_sum_totals(const TickSum *sum, Values *total)
{
    for (Metric metric = 0; metric < METRIC_LIMIT; metric++)
        total->of[metric] = sum->weight[metric] > 0 ? sum->sum[metric] / sum->weight[metric] : NAN;
}
