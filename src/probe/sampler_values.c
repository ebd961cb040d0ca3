#include "probe/sampler_values.h"

#include <string.h>

#include "analysis/busy_time.h"
#include "analysis/residency.h"
#include "analysis/tally.h"

static double clock_rate_ghz(const Sampler *sampler, int cpu)
{
    enum { LEAST_STEPS = 10 };
    const CpuLedger *ledger = &sampler->ledgers[cpu];
    if (sampler->clock_rates.fds && !metric_present(&sampler->facts.metrics, METRIC_CYCLES))
        return clock_rates_ghz(&sampler->clock_rates, cpu);
    /* The machine's cycles are exact, but its busy time moves in steps. */
    if (sampler->subject.kind == SUBJECT_MACHINE &&
        fmax(ledger->busy_s, ledger->unbroken_s) < (LEAST_STEPS - 0.5) * sampler->times.step_s)
        return NAN;
    return ledger->counts.of[METRIC_CYCLES] / ledger->counts.of[COUNTER_CYCLES_S] * 1e-9;
}

static void derive_values(Sampler *sampler, int cpu, double seconds, Values *values)
{
    CpuLedger *ledger = &sampler->ledgers[cpu];
    double *of = values->of, step_s = sampler->times.step_s;
    memcpy(of, ledger->counts.of, sizeof values->of);
    double job_s = of[METRIC_JOB_S];
    of[METRIC_JOB_PCT] = isnan(job_s) ? NAN : fmin(100, 100 * job_s / seconds);
    of[METRIC_STEAL_PCT] = fmin(100, 100 * ledger->steal_s / seconds);
    if (sampler->subject.kind != SUBJECT_MACHINE && !isnan(job_s))
        of[METRIC_OTHER_PCT] = 100 / seconds *
                               busy_time_smooth(&ledger->other_carry, ledger->raw_busy_s - job_s,
                                                seconds - job_s, step_s, step_s);
    if (sampler->subject.client_cpus && cpuset_has(sampler->subject.client_cpus, cpu)) {
        of[METRIC_CLIENT_PCT] = of[METRIC_OTHER_PCT];
        of[METRIC_OTHER_PCT] = NAN;
    }
    metric_apply_formulas(values);
    if (job_s > 0)
        of[METRIC_GHZ] = clock_rate_ghz(sampler, cpu);
    if (!metric_present(&sampler->facts.metrics, METRIC_COVERAGE_PCT))
        of[METRIC_COVERAGE_PCT] = NAN;
}

/* For order[at], on the core that is order[first] up to order[end]. */
static void derive_residency(Sampler *sampler, int first, int end, int at, Sample *sample)
{
    const int *order = sampler->topology->order;
    const CpuLedger *ledger = &sampler->ledgers[order[at]];
    double weights[SMT_MODES], busy[CORE_THREADS_MAX];
    int siblings = 0;
    for (int i = first; i < end && siblings < CORE_THREADS_MAX - 1; i++)
        if (i != at && cpuset_has(&sampler->facts.online, order[i]))
            busy[siblings++] = sampler->ledgers[order[i]].busy_s / sample->interval_s;

    bool measured = false;
    if (sampler->switches)
        measured = switches_take(sampler->switches, order[at], weights);
    else if (sampler->facts.residency != RESIDENCY_ESTIMATE)
        measured = residency_from_counts(&ledger->counts, weights);
    if (!(ledger->counts.of[METRIC_JOB_S] > 0))
        return;
    if (!measured) {
        /* If the events had no turn on the counters, the residency is missing. But the only thread
         * of a core is known to be alone. */
        if (!sampler->switches && sampler->facts.residency != RESIDENCY_ESTIMATE &&
            (end - first > 1 || sampler->facts.residency == RESIDENCY_MODE_EVENTS))
            return;
        residency_estimate(busy, siblings, weights);
        if (siblings)
            sample->residency = RESIDENCY_ESTIMATE;
    }
    Values *values = &sample->cpu[order[at]];
    residency_store(values, weights);
    for (int metric = METRIC_SMT1_PCT; metric < METRIC_SMT1_PCT + SMT_MODES; metric++)
        if (!metric_present(&sampler->facts.metrics, metric))
            values->of[metric] = NAN;
}

void sampler_derive(Sampler *sampler, Sample *sample)
{
    const Topology *topology = sampler->topology;
    TallyWeights weights = {0};
    sample->residency =
        sampler->subject.kind == SUBJECT_NONE ? RESIDENCY_NONE : sampler->facts.residency;
    values_clear(&sample->total);
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        for (int at = first; at < end; at++) {
            int cpu = topology->order[at];
            if (!cpuset_has(&sampler->facts.online, cpu)) {
                values_clear(&sample->cpu[cpu]);
                continue;
            }
            derive_values(sampler, cpu, sample->interval_s, &sample->cpu[cpu]);
            if (sample->residency != RESIDENCY_NONE)
                derive_residency(sampler, first, end, at, sample);
            tally_add(&sample->total, &weights, &sample->cpu[cpu], sample->interval_s,
                      &sampler->facts.metrics);
        }
    }
}
