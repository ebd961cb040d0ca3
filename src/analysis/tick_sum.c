#include "analysis/tick_sum.h"

void tick_sum_add(TickSum *sum, const Sample *sample)
{
    static const MetricSet every_metric = {.count = METRIC_LIMIT};
    if (!sum->begun)
        values_clear(&sum->total);
    sum->begun = true;
    tally_add(&sum->total, &sum->weights, &sample->total, sample->interval_s, &every_metric);
}

void tick_sum_totals(const TickSum *sum, Values *total)
{
    if (sum->begun)
        *total = sum->total;
    else
        values_clear(total);
}
