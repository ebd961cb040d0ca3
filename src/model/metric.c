#include "model/metric.h"

#include "base/text.h"

const char *const origin_names[] = {"missing", "measured", "derived", "estimated"};
const char *const residency_names[] = {"", "mode-events", "one-thread-event", "switch-records",
                                       "estimate"};

static const MetricInfo metrics[METRIC_FIRST_EXTRA + 1] = {
    [METRIC_JOB_PCT] = {"job_pct", "JOB", "Share of the time that the hardware thread ran the job.",
                        "%", .decimals = 1, .weight = WEIGHT_TIME, .cpu_rank = 1},
    [METRIC_OTHER_PCT] = {"other_pct", "OTHER", "Share of the time that it ran anything else.", "%",
                          .decimals = 1, .weight = WEIGHT_TIME, .cpu_rank = 21, .run_rank = 13},
    [METRIC_CLIENT_PCT] = {"client_pct", "CLIENT",
                           "Share of the time that a CPU of the server's client was busy.", "%",
                           .decimals = 1, .weight = WEIGHT_TIME, .cpu_rank = 20, .run_rank = 9},
    [METRIC_CYCLES] = {"cycles", "CYC/s", "Clock cycles that the job ran for.",
                       .total_title = "CYCLES", .is_count = true, .cpu_rank = 28},
    [METRIC_INSTRUCTIONS] = {"instructions", "INS/s", "Instructions that the job completed.",
                             .total_title = "INSTR", .is_count = true, .cpu_rank = 24},
    [METRIC_IPC] = {"ipc", "IPC",
                    "Instructions per cycle of one thread; it falls as siblings share the core.",
                    .label = "Instructions per cycle", .report_title = "IPC", .decimals = 3,
                    .weight = WEIGHT_DENOMINATOR,
                    .formula = {METRIC_INSTRUCTIONS, METRIC_CYCLES, 1, "instructions over cycles"},
                    .cpu_rank = 2, .run_rank = 5},
    [METRIC_GHZ] = {"ghz", "GHz", "Clock rate while the job ran: cycles over job time.", "GHz",
                    .report_title = "GHz", .decimals = 3, .cpu_rank = 20, .run_rank = 10},
    [METRIC_ICACHE_PREFETCHES] = {"icache_prefetches", "I-PF/s",
                                  "Instruction-cache prefetches; POWER9 stops them in SMT4 mode.",
                                  .label = "Instruction prefetches per run", .total_title = "I-PF",
                                  .report_title = "I-PREFETCH", .is_count = true, .cpu_rank = 17,
                                  .run_rank = 11},
    [METRIC_DCACHE_PREFETCHES] = {"dcache_prefetches", "D-PF/s", "Data-cache prefetches.",
                                  .label = "Data prefetches per run", .total_title = "D-PF",
                                  .report_title = "D-PREFETCH", .is_count = true, .cpu_rank = 18,
                                  .run_rank = 12},
    [METRIC_SMT1_PCT] = {"smt1_pct", "SMT1", "Share of the job's time with the core to itself.",
                         "%", .label = "In SMT1 mode (%)", .report_title = "SMT1", .decimals = 1,
                         .smt_mode = 1, .cpu_rank = 23},
    [METRIC_SMT2_PCT] = {"smt2_pct", "SMT2",
                         "Share of the job's time with two threads active on the core.", "%",
                         .label = "In SMT2 mode (%)", .report_title = "SMT2", .decimals = 1,
                         .smt_mode = 2, .cpu_rank = 23},
    [METRIC_SMT4_PCT] = {"smt4_pct", "SMT4",
                         "Share of the job's time with three or four threads active on the core.",
                         "%", .label = "In SMT4 mode (%)", .report_title = "SMT4", .decimals = 1,
                         .smt_mode = 4, .cpu_rank = 23},
    [METRIC_SMT8_PCT] = {"smt8_pct", "SMT8",
                         "Share of the job's time with five to eight threads active on the core.",
                         "%", .label = "In SMT8 mode (%)", .report_title = "SMT8", .decimals = 1,
                         .smt_mode = 8, .cpu_rank = 23},
    [METRIC_SWITCHES] = {"context_switches", "CSW/s", "Times that the job left the CPU.",
                         .total_title = "CSW", .is_count = true, .cpu_rank = 25, .run_rank = 14},
    [METRIC_MIGRATIONS] = {"migrations", "MIG/s", "Moves of the job's threads between CPUs.",
                           .total_title = "MIG", .is_count = true, .cpu_rank = 26, .run_rank = 15},
    [METRIC_FAULTS] = {"page_faults", "FLT/s", "Page faults of the job.", .total_title = "FAULTS",
                       .is_count = true, .cpu_rank = 27, .run_rank = 16},
    [METRIC_JOB_S] = {"job_s", "CPUS", "Seconds of CPU time that the job used.", "s", "CPU time",
                      .decimals = 6, .is_count = true},
    [METRIC_STEAL_PCT] = {"steal_pct", "STEAL", "Share of the time that the hypervisor took away.",
                          "%", .decimals = 1, .weight = WEIGHT_TIME, .cpu_rank = 29},
    [METRIC_COVERAGE_PCT] =
        {"coverage_pct", "COVER",
         "Share of the job's time on the counters; below 100, counts are scaled.", "%",
         .decimals = 1, .cpu_rank = 30},
    [METRIC_WATTS] = {"watts", "WATTS", "Power at the chosen sensor, whatever caused it.", "W",
                      "power", "Power (W)", .decimals = 2, .weight = WEIGHT_TIME,
                      .machine_wide = true, .run_rank = 7},
    [METRIC_JOULES] = {"joules", "JOULES", "Energy at the same sensor.", "J", "energy",
                       "Energy per run (J)", .decimals = 4, .is_count = true, .machine_wide = true,
                       .run_rank = 3},
    [METRIC_CELSIUS] =
        {"temperature_c", "TEMP C",
         "The processor's temperature; heat is the usual reason for a falling clock.", "C",
         "temperature", "Temperature (C)", .report_title = "TEMP C", .decimals = 1,
         .weight = WEIGHT_TIME, .machine_wide = true, .run_rank = 10},
    [METRIC_PROGRESS_PCT] = {"progress_pct", "DONE", "Progress, as the job reports it.", "%",
                             .decimals = 1, .weight = WEIGHT_LATEST_ONLY, .machine_wide = true},
    /* Whoever adds an event wants to see it, so it ranks just after IPC. */
    [METRIC_FIRST_EXTRA] = {.help = "An event added with -e.", .is_count = true, .cpu_rank = 3},
};

const MetricInfo *metric_row(Metric metric)
{
    return &metrics[metric < METRIC_FIRST_EXTRA ? metric : METRIC_FIRST_EXTRA];
}

MetricInfo metric_info(const MetricSet *set, Metric metric)
{
    MetricInfo info = *metric_row(metric);
    if (metric >= METRIC_FIRST_EXTRA) {
        info.column = info.title = info.report_title = set->extra_name[metric - METRIC_FIRST_EXTRA];
        info.cpu_rank += (int)metric - METRIC_FIRST_EXTRA;
    }
    if (!info.total_title)
        info.total_title = info.title;
    return info;
}

char *metric_column(const MetricSet *set, Metric metric, char name[METRIC_COLUMN_MAX])
{
    return text_format(name, METRIC_COLUMN_MAX, "%s%s",
                       metric < METRIC_FIRST_EXTRA ? "" : EVENT_COLUMN_PREFIX,
                       metric_info(set, metric).column);
}

bool metric_is_share(Metric metric)
{
    return metric_row(metric)->unit && *metric_row(metric)->unit == '%';
}

bool metric_possible(Metric metric, int max_smt)
{
    return metric_row(metric)->smt_mode < 2 * max_smt;
}

void metric_apply_formulas(Values *values)
{
    double *of = values->of;
    for (const MetricInfo *row = metrics; row < metrics + METRIC_FIRST_EXTRA; row++)
        if (row->formula.factor && isnan(of[row - metrics]) && of[row->formula.denominator] > 0)
            of[row - metrics] =
                row->formula.factor * of[row->formula.numerator] / of[row->formula.denominator];
}

void metric_name_formula_sources(MetricSet *set)
{
    for (const MetricInfo *row = metrics; row < metrics + METRIC_FIRST_EXTRA; row++) {
        if (!row->formula.factor)
            continue;
        const Source *above = &set->source[row->formula.numerator];
        const Source *below = &set->source[row->formula.denominator];
        bool estimated = above->origin == ORIGIN_ESTIMATED || below->origin == ORIGIN_ESTIMATED;
        if (below->origin == ORIGIN_MISSING || above->origin == ORIGIN_MISSING)
            set->source[row - metrics] = below->origin == ORIGIN_MISSING ? *below : *above;
        else
            metric_set_source(set, row - metrics, estimated ? ORIGIN_ESTIMATED : ORIGIN_DERIVED,
                              row->formula.note);
    }
}

Origins metric_origins(const MetricSet *set)
{
    Origins origins = {0};
    for (int metric = 0; metric < set->count; metric++) {
        const Source *source = &set->source[metric];
        origins.estimated |= source->origin == ORIGIN_ESTIMATED ? METRIC_BIT(metric) : 0;
        origins.derived |= source->origin == ORIGIN_DERIVED ? METRIC_BIT(metric) : 0;
        origins.substituted |= source->substitute ? METRIC_BIT(metric) : 0;
    }
    return origins;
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
