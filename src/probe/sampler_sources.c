#include "probe/sampler_sources.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* POWER9 and later have no SMT8 event: their mode events seem to describe half of such a core. */
static bool core_too_wide_for_events(const Sampler *sampler)
{
    return sampler->topology->max_smt > 4 && event_plan_has_modes(&sampler->plan) &&
           !event_plan_find(&sampler->plan, COUNTER_MODE_CYCLES + SMT_MODES - 1);
}

ResidencySource sampler_best_residency(const Sampler *sampler)
{
    const EventPlan *plan = &sampler->plan;
    bool usable = plan->modes_count && !sampler->modes_wrong && !core_too_wide_for_events(sampler);
    /* Even without SMT in sight: in a guest, POWER's events tell of the host's core. */
    if (usable && !event_plan_find(plan, COUNTER_ALONE))
        return RESIDENCY_MODE_EVENTS;
    if (sampler->topology->max_smt == 1)
        return RESIDENCY_NONE;
    if (usable)
        return RESIDENCY_ONE_THREAD_EVENT;
    return plan->pmu.access == ACCESS_CPU_WIDE ? RESIDENCY_SWITCHES : RESIDENCY_ESTIMATE;
}

static void name_events(Sampler *sampler)
{
    /* A job's counters are opened anew for each run, so one failure does not make them missing. */
    bool uncounted = *sampler->counter_error.message && sampler->subject.kind != SUBJECT_JOB;
    for (int i = 0; i < sampler->plan.event_count; i++) {
        const PlannedEvent *event = &sampler->plan.events[i];
        if (event->counter >= METRIC_LIMIT)
            continue;
        EventState state = sampler->event_states[event->counter];
        Source *source = &sampler->facts.metrics.source[event->counter];
        *source = (Source){.origin = ORIGIN_MISSING};
        if (uncounted)
            text_format(source->note, sizeof source->note, "no counters: %s",
                        sampler->counter_error.message);
        else if (state == EVENT_SILENT)
            text_format(source->note, sizeof source->note, "%s opens, but has not counted%s",
                        event->name,
                        *sampler->topology->platform.hypervisor ? " in this virtual machine" : "");
        else if (state == EVENT_REFUSED)
            text_format(source->note, sizeof source->note, "the kernel refused %s in its group",
                        event->name);
        else
            *source = sampler->planned.source[event->counter];
    }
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
        if (sampler->modes_wrong || core_too_wide_for_events(sampler))
            text_append(source->note, sizeof source->note, " (the mode events %s)",
                        core_too_wide_for_events(sampler) ? "cannot tell SMT8" : "failed a check");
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
    if (sampler->subject.client_cpus && cpuset_count(sampler->subject.client_cpus))
        metric_set_source(metrics, METRIC_CLIENT_PCT, ORIGIN_DERIVED,
                          "busy time of the client's CPUs");
    else
        metric_set_source(metrics, METRIC_CLIENT_PCT, ORIGIN_MISSING,
                          "no cores are set aside for a --client");
    metric_set_source(metrics, METRIC_STEAL_PCT, ORIGIN_MEASURED, "/proc/stat");
    metric_set_source(metrics, METRIC_PROGRESS_PCT, ORIGIN_MEASURED, "the job");
    source[METRIC_WATTS] = source[METRIC_JOULES] = *power_source(sampler->power);
    source[METRIC_CELSIUS] = sampler->thermometer.source;
    name_events(sampler);
    name_rates(sampler);
    name_residency(sampler);
    metric_name_formula_sources(metrics);
    sampler->facts.limits = (MeasurementLimits){
        .shortest_run_s =
            metric_present(metrics, METRIC_WATTS) ? power_shortest_run_s(sampler->power) : 0,
        .user_mode_cycles =
            sampler->plan.pmu.access == ACCESS_USER_MODE && metric_present(metrics, METRIC_CYCLES),
    };
}

static void add_clause(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);
static void add_clause(char *text, size_t size, const char *format, ...)
{
    size_t used = strlen(text_append(text, size, "%s", *text ? "; " : ""));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

static void explain_counters(const Sampler *sampler, char *text, size_t size)
{
    const Pmu *pmu = &sampler->plan.pmu;
    const Source *sources = sampler->facts.metrics.source;
    if (*sampler->counter_error.message)
        add_clause(text, size, "no counters: %s", sampler->counter_error.message);
    else if (pmu->access == ACCESS_NONE)
        add_clause(text, size, "no counters: %s", pmu_access_fix(pmu));
    else if (sources[METRIC_IPC].origin == ORIGIN_MISSING)
        add_clause(text, size, "no IPC (%s)", sources[METRIC_IPC].note);
    else if (pmu->access == ACCESS_USER_MODE)
        add_clause(text, size, "user mode only: %s", pmu_access_fix(pmu));
    for (Metric metric = 0; metric < METRIC_LIMIT; metric++)
        if (sampler->event_states[metric] == EVENT_REFUSED)
            add_clause(text, size, "%s", sources[metric].note);
}

static void explain_power(const Sampler *sampler, char *text, size_t size)
{
    const Source *watts = &sampler->facts.metrics.source[METRIC_WATTS];
    const EnergyCheck *check = power_counter_check(sampler->power);
    if (watts->origin == ORIGIN_MISSING)
        add_clause(text, size, "no watts (%s)", watts->note);
    else if (power_frozen(sampler->power))
        add_clause(text, size, "the power sensor is frozen");
    else if (check && check->agreement == ENERGY_DISAGREES)
        add_clause(text, size, "energy counter not used (it gives %.0f%% of the power reading)",
                   10 * round(10 * check->ratio));
}

static void explain_smt(const Sampler *sampler, char *text, size_t size)
{
    const ModeCheck *check = &sampler->facts.mode_check;
    const Platform *platform = &sampler->topology->platform;
    int wrong = mode_check_contradicted(check);
    if (wrong != NO_MODE && !core_too_wide_for_events(sampler))
        add_clause(
            text, size,
            "%s (the core was in SMT%d mode, by its events, when it should have been in SMT%d)",
            sampler->modes_wrong ? "mode events not used" : "siblings are not real",
            1 << mode_check_usual(check, wrong), 1 << wrong);
    else if (platform->hosting == HOSTING_GUEST && sampler->topology->max_smt > 1)
        add_clause(text, size, "siblings may not be real in a virtual machine");
    else if (sampler->facts.residency == RESIDENCY_NONE)
        add_clause(text, size, "no SMT");
}

/* What the user can mend comes first, since a narrow screen cuts the line. */
char *sampler_missing(const Sampler *sampler, char *text, size_t size)
{
    text[0] = '\0';
    explain_counters(sampler, text, size);
    explain_power(sampler, text, size);
    explain_smt(sampler, text, size);
    if (*text)
        add_clause(text, size, "see smtmon doctor");
    return text;
}
