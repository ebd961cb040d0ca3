#include "analysis/quality.h"

/* Less lost time than this is ignored: it could come from /proc/stat's steps of 10 ms, or from the
 * job's start and exit. */
static const double noise_s = 0.05;

static double or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

/* More busy cores lower the boost clock as a matter of course, so only like loads are compared. */
static void watch_frequency(Quality *quality, const Sample *sample)
{
    double ghz = sample->total.of[METRIC_GHZ];
    double load = sample->total.of[METRIC_JOB_S] / sample->interval_s;
    if (!(ghz > 0 && load > 0.5))
        return;
    if (fabs(load - quality->usual_load) > 0.25 * quality->usual_load) {
        quality->usual_load = load;
        quality->usual_ghz = 0;
    }
    quality->usual_ghz = fmax(quality->usual_ghz, ghz);
    quality->slow_s = ghz < 0.9 * quality->usual_ghz ? quality->slow_s + sample->interval_s : 0;
    if (quality->slow_s > fmax(0.5, 1.5 * sample->interval_s))
        quality->frequency_fell = true;
}

void quality_add(Quality *quality, const Sample *sample, const Topology *topology,
                 const CpuSet *job_cpus)
{
    double seconds_per_pct = sample->interval_s / 100;
    double shared_s = 0, allowed_s = 0, other_on_allowed_s = 0;
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        double job_s = 0, other_s = 0, stolen_s = 0;
        for (int i = first; i < end; i++) {
            int cpu = topology->order[i];
            const double *of = sample->cpu[cpu].of;
            if (!topology->cpus[cpu].online)
                continue;
            job_s += or_zero(of[METRIC_JOB_S]);
            other_s += or_zero(of[METRIC_OTHER_PCT]) * seconds_per_pct;
            stolen_s += or_zero(of[METRIC_STEAL_PCT]) * seconds_per_pct;
            if (cpuset_has(job_cpus, cpu)) {
                allowed_s += sample->interval_s;
                other_on_allowed_s += or_zero(of[METRIC_OTHER_PCT]) * seconds_per_pct;
            }
        }
        shared_s += fmin(job_s, other_s);
        quality->stolen_s += fmin(job_s, stolen_s);
    }
    /* With no CPU left idle, other work may have crowded the job off whole cores. */
    double job_s = or_zero(sample->total.of[METRIC_JOB_S]);
    if (allowed_s - job_s - other_on_allowed_s < sample->interval_s / 4)
        shared_s = fmax(shared_s, fmin(job_s, other_on_allowed_s));
    quality->job_s += job_s;
    quality->shared_s += shared_s;
    watch_frequency(quality, sample);
}

unsigned quality_flags(const Quality *quality, const RunRow *run, const MeasurementLimits *limits)
{
    unsigned flags = 0;
    if (quality->frequency_fell && !limits->user_mode_cycles)
        flags |= FLAG_FREQUENCY_FELL;
    if (quality->shared_s > noise_s + 0.05 * quality->job_s)
        flags |= FLAG_SHARED_CORES;
    if (quality->stolen_s > noise_s + 0.02 * quality->job_s)
        flags |= FLAG_STEAL;
    if (run->figures.total.of[METRIC_COVERAGE_PCT] < 99.9)
        flags |= FLAG_MULTIPLEXED;
    if (run->elapsed_s < limits->shortest_run_s)
        flags |= FLAG_SHORT_FOR_SENSOR;
    if (run->figures.user_s + run->figures.sys_s > noise_s + 1.5 * quality->job_s)
        flags |= FLAG_UNCOUNTED_TIME;
    return flags;
}
