#include "analysis/residency.h"

#include "analysis/overlap.h"

bool residency_from_counts(const Counts *counts, double weights[SMT_MODES])
{
    const double *of = counts->of;
    double base = isnan(of[COUNTER_BASE]) ? of[METRIC_CYCLES] : of[COUNTER_BASE];
    for (int mode = 0; mode < SMT_MODES; mode++)
        weights[mode] = 0;

    if (!isnan(of[COUNTER_ALONE])) {
        /* These ticks are the crystal's, so core cycles are no base for them. */
        base = isnan(of[COUNTER_BASE]) ? 2 * of[COUNTER_DISTRIBUTED] - of[COUNTER_ALONE]
                                       : of[COUNTER_BASE];
        weights[0] = of[COUNTER_ALONE];
        weights[1] = fmax(0, base - weights[0]);
        return !isnan(base);
    }

    int uncounted = 0, remainder_mode = 0;
    for (int mode = 0; mode < SMT_MODES; mode++) {
        if (!isnan(of[COUNTER_MODE_CYCLES + mode])) {
            weights[mode] = of[COUNTER_MODE_CYCLES + mode];
            base -= weights[mode];
        } else if (1 << mode <= 4) {
            uncounted++;
            remainder_mode = mode;
        }
    }
    if (uncounted == 1)
        weights[remainder_mode] = fmax(0, base);
    return uncounted <= 1 && !isnan(base);
}

bool residency_events_counted(const Counts *counts)
{
    for (Counter counter = COUNTER_MODE_CYCLES; counter_is_mode(counter); counter++)
        if (counts->of[counter] > 0)
            return true;
    return false;
}

void residency_estimate(const double *sibling_busy, int siblings, double weights[SMT_MODES])
{
    double chance[CORE_THREADS_MAX] = {1}; /* that exactly so many siblings are busy */
    for (int i = 0; i < siblings; i++)
        for (int busy = i + 1; busy >= 0; busy--)
            chance[busy] = chance[busy] * (1 - sibling_busy[i]) +
                           (busy ? chance[busy - 1] * sibling_busy[i] : 0);
    for (int mode = 0; mode < SMT_MODES; mode++)
        weights[mode] = 0;
    for (int busy = 0; busy <= siblings; busy++)
        weights[mode_of_active_threads(busy + 1)] += chance[busy];
}

void residency_store(Values *values, const double weights[SMT_MODES])
{
    double sum = 0;
    for (int mode = 0; mode < SMT_MODES; mode++)
        sum += weights[mode];
    for (int mode = 0; sum > 0 && mode < SMT_MODES; mode++)
        values->of[METRIC_SMT1_PCT + mode] = 100 * weights[mode] / sum;
}
