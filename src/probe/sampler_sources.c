#include "probe/sampler_sources.h"

#include "base/text.h"

ResidencySource sampler_best_residency(const Sampler *sampler)
{
    const EventPlan *plan = &sampler->plan;
    /* Even without SMT in sight: in a guest, POWER's events tell of the host's core. */
    if (plan->modes_count && event_plan_find(plan, COUNTER_MODE_CYCLES))
        return RESIDENCY_MODE_EVENTS;
    if (sampler->topology->max_smt == 1)
        return RESIDENCY_NONE;
    if (plan->modes_count && event_plan_find(plan, COUNTER_ALONE))
        return RESIDENCY_ONE_THREAD_EVENT;
    return plan->pmu.access == ACCESS_CPU_WIDE ? RESIDENCY_SWITCHES : RESIDENCY_ESTIMATE;
}

static void name_residency(Sampler *sampler)
{
    static const Source sources[RESIDENCY_SOURCES] = {
        [RESIDENCY_NONE] = {ORIGIN_MISSING, .note = "no SMT"},
        [RESIDENCY_MODE_EVENTS] = {ORIGIN_MEASURED, .note = "the processor's SMT mode events"},
        [RESIDENCY_ONE_THREAD_EVENT] = {ORIGIN_MEASURED, .note = "the one-thread-active event"},
        [RESIDENCY_SWITCHES] = {ORIGIN_MEASURED,
                                .note = "overlap of siblings in context-switch records"},
        [RESIDENCY_ESTIMATE] = {ORIGIN_ESTIMATED,
                                .note = "siblings' busy time, taken to be independent"},
    };
    for (int mode = 0; mode < SMT_MODES; mode++) {
        Source *source = &sampler->facts.metrics.source[METRIC_SMT1_PCT + mode];
        *source = sources[sampler->facts.residency];
        bool possible = 2 * sampler->topology->max_smt > 1 << mode;
        if (sampler->facts.residency == RESIDENCY_MODE_EVENTS) {
            bool counted = event_plan_find(&sampler->plan, COUNTER_MODE_CYCLES + mode);
            possible = counted || 1 << mode <= 4;
            if (!counted)
                *source = (Source){ORIGIN_DERIVED, .note = "the cycles in no other mode"};
        }
        if (!possible && sampler->facts.residency != RESIDENCY_NONE)
            *source = (Source){ORIGIN_MISSING, .note = "the cores have too few threads"};
    }
}

static void name_rates(Sampler *sampler)
{
    MetricSet *metrics = &sampler->facts.metrics;
    Source *source = metrics->source;
    Metric lacking = metric_present(metrics, METRIC_CYCLES) ? METRIC_INSTRUCTIONS : METRIC_CYCLES;
    if (metric_present(metrics, lacking))
        metric_set_source(metrics, METRIC_IPC, ORIGIN_DERIVED, "instructions over cycles");
    else
        source[METRIC_IPC] = source[lacking];

    if (!metric_present(metrics, METRIC_CYCLES)) {
        source[METRIC_GHZ] = source[METRIC_COVERAGE_PCT] = source[METRIC_CYCLES];
        if (sampler->clock_rates.fds)
            metric_set_source(metrics, METRIC_GHZ, ORIGIN_ESTIMATED, "cpufreq, once a tick");
        return;
    }
    metric_set_source(metrics, METRIC_COVERAGE_PCT, ORIGIN_MEASURED, "perf events' running time");
    if (sampler->plan.pmu.access == ACCESS_USER_MODE)
        metric_set_source(metrics, METRIC_GHZ, ORIGIN_ESTIMATED, "user-mode cycles over job time");
    else
        metric_set_source(metrics, METRIC_GHZ, ORIGIN_DERIVED, "cycles over job time");
}

void sampler_name_sources(Sampler *sampler, bool counting)
{
    MetricSet *metrics = &sampler->facts.metrics;
    Source *source = metrics->source;
    metric_set_source(metrics, METRIC_OTHER_PCT, ORIGIN_DERIVED,
                      "busy time in /proc/stat, less the job's");
    if (sampler->subject.kind == SUBJECT_MACHINE) {
        metric_set_source(metrics, METRIC_JOB_S, ORIGIN_MEASURED, "busy time in /proc/stat");
        metric_set_source(metrics, METRIC_OTHER_PCT, ORIGIN_MISSING, "all work counts as the job");
    } else if (counting) {
        metric_set_source(metrics, METRIC_JOB_S, ORIGIN_MEASURED, "perf events' clock");
    } else {
        metric_set_source(metrics, METRIC_JOB_S, ORIGIN_ESTIMATED,
                          "the job's CPU time, shared out over its CPUs by how busy each was");
        source[METRIC_OTHER_PCT].origin = ORIGIN_ESTIMATED;
    }
    source[METRIC_JOB_PCT] = source[METRIC_JOB_S];
    metric_set_source(metrics, METRIC_STEAL_PCT, ORIGIN_MEASURED, "/proc/stat");
    metric_set_source(metrics, METRIC_PROGRESS_PCT, ORIGIN_MEASURED, "the job");
    source[METRIC_WATTS] = source[METRIC_JOULES] = *power_source(sampler->power);
    name_rates(sampler);
    name_residency(sampler);
    sampler->facts.limits = (MeasurementLimits){
        .shortest_run_s =
            metric_present(metrics, METRIC_WATTS) ? power_shortest_run_s(sampler->power) : 0,
        .user_mode_cycles =
            sampler->plan.pmu.access == ACCESS_USER_MODE && metric_present(metrics, METRIC_CYCLES),
    };
}

void sampler_name_uncounted(Sampler *sampler)
{
    char reason[sizeof sampler->facts.metrics.source[0].note];
    text_format(reason, sizeof reason, "no counters: %s", sampler->trouble.message);
    for (Metric metric = 0; metric < METRIC_LIMIT; metric++)
        if (event_plan_find(&sampler->plan, metric))
            metric_set_source(&sampler->facts.metrics, metric, ORIGIN_MISSING, reason);
}

/* What the user can mend comes first, since a narrow screen cuts the line. */
char *sampler_missing(const Sampler *sampler, char *text, size_t size)
{
    const Pmu *pmu = &sampler->plan.pmu;
    const Source *watts = &sampler->facts.metrics.source[METRIC_WATTS];
    bool any = true;
    text[0] = '\0';
    if (*sampler->trouble.message)
        text_format(text, size, "no counters: %s", sampler->trouble.message);
    else if (pmu->access == ACCESS_NONE)
        text_format(text, size, "no counters: %s", pmu_access_fix(pmu));
    else if (!metric_present(&sampler->facts.metrics, METRIC_IPC))
        text_format(text, size, "no IPC (%s)", sampler->facts.metrics.source[METRIC_IPC].note);
    else if (pmu->access == ACCESS_USER_MODE)
        text_format(text, size, "user mode only: %s", pmu_access_fix(pmu));
    else
        any = false;
    if (watts->origin == ORIGIN_MISSING) {
        text_append(text, size, "%sno watts (%s)", any ? "; " : "", watts->note);
        any = true;
    }
    if (sampler->facts.residency == RESIDENCY_NONE)
        text_append(text, size, "%sno SMT", any ? "; " : "");
    if (*text)
        text_append(text, size, "; see smtmon doctor");
    return text;
}
