#include "model/metric.h"

#include "base/text.h"

const char *const origin_names[] = {"missing", "measured", "derived", "estimated"};
const char *const residency_names[] = {"", "mode-events", "one-thread-event", "switch-records",
                                       "estimate"};

static const MetricInfo metrics[METRIC_FIRST_EXTRA] = {
    [METRIC_JOB_PCT] = {"job_pct", "JOB", "Share of the time that the hardware thread ran the job.",
                        .decimals = 1},
    [METRIC_OTHER_PCT] = {"other_pct", "OTHER", "Share of the time that it ran anything else.",
                          .decimals = 1},
    [METRIC_CYCLES] = {"cycles", "CYC/s", "Clock cycles that the job ran for.", .is_count = true},
    [METRIC_INSTRUCTIONS] = {"instructions", "INS/s", "Instructions that the job completed.",
                             .is_count = true},
    [METRIC_IPC] = {"ipc", "IPC",
                    "Instructions per cycle of one thread; it falls as siblings share the core.",
                    .decimals = 3},
    [METRIC_GHZ] = {"ghz", "GHz", "Clock rate while the job ran: cycles over job time.",
                    .decimals = 3},
    [METRIC_ICACHE_PREFETCHES] = {"icache_prefetches", "I-PF/s",
                                  "Instruction-cache prefetches; POWER9 stops them in SMT4 mode.",
                                  .is_count = true},
    [METRIC_DCACHE_PREFETCHES] = {"dcache_prefetches", "D-PF/s", "Data-cache prefetches.",
                                  .is_count = true},
    [METRIC_SMT1_PCT] = {"smt1_pct", "SMT1", "Share of the job's time with the core to itself.",
                         .decimals = 1},
    [METRIC_SMT2_PCT] = {"smt2_pct", "SMT2",
                         "Share of the job's time with two threads active on the core.",
                         .decimals = 1},
    [METRIC_SMT4_PCT] = {"smt4_pct", "SMT4",
                         "Share of the job's time with three or four threads active on the core.",
                         .decimals = 1},
    [METRIC_SMT8_PCT] = {"smt8_pct", "SMT8",
                         "Share of the job's time with five to eight threads active on the core.",
                         .decimals = 1},
    [METRIC_SWITCHES] = {"context_switches", "CSW/s", "Times that the job left the CPU.",
                         .is_count = true},
    [METRIC_MIGRATIONS] = {"migrations", "MIG/s", "Moves of the job's threads between CPUs.",
                           .is_count = true},
    [METRIC_FAULTS] = {"page_faults", "FLT/s", "Page faults of the job.", .is_count = true},
    [METRIC_JOB_S] = {"job_s", "CPUS", "Seconds of CPU time that the job used.", .decimals = 6,
                      .is_count = true},
    [METRIC_STEAL_PCT] = {"steal_pct", "STEAL", "Share of the time that the hypervisor took away.",
                          .decimals = 1},
    [METRIC_COVERAGE_PCT] =
        {"coverage_pct", "COVER",
         "Share of the job's time on the counters; below 100, counts are scaled.", .decimals = 1},
    [METRIC_WATTS] = {"watts", "WATTS", "Power at the chosen sensor, whatever caused it.",
                      .decimals = 2, .machine_wide = true},
    [METRIC_JOULES] = {"joules", "JOULES", "Energy at the same sensor.", .decimals = 4,
                       .is_count = true, .machine_wide = true},
    [METRIC_PROGRESS_PCT] = {"progress_pct", "DONE", "Progress, as the job reports it.",
                             .decimals = 1, .machine_wide = true},
};

MetricInfo metric_info(const MetricSet *set, Metric metric)
{
    if (metric < METRIC_FIRST_EXTRA)
        return metrics[metric];
    const char *name = set->extra_name[metric - METRIC_FIRST_EXTRA];
    return (MetricInfo){name, name, "An event added with -e.", .is_count = true};
}

void metric_set_source(MetricSet *set, Metric metric, Origin origin, const char *note)
{
    Source *source = &set->source[metric];
    *source = (Source){.origin = origin};
    text_format(source->note, sizeof source->note, "%s", note);
}

void values_clear(Values *values)
{
    for (int metric = 0; metric < METRIC_LIMIT; metric++)
        values->of[metric] = NAN;
}
