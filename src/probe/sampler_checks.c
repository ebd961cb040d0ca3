#include "probe/sampler_checks.h"

#include "analysis/residency.h"

/* A hypervisor can accept an event and never count it. Elsewhere, most events can truly be 0. */
static bool must_prove_itself(const Sampler *sampler, const PlannedEvent *event)
{
    return event->counter == METRIC_CYCLES || event->counter == METRIC_INSTRUCTIONS ||
           (event->group != SOFTWARE_GROUP &&
            sampler->topology->platform.hosting != HOSTING_BARE_METAL);
}

static EventState judge_event(const Sampler *sampler, const PlannedEvent *event)
{
    EventState state = sampler->event_states[event->counter];
    if (counters_refused(sampler->counters, event->counter))
        return EVENT_REFUSED;
    if (state == EVENT_COUNTS || !must_prove_itself(sampler, event))
        return EVENT_COUNTS;
    cpuset_for_each (cpu, &sampler->facts.online) {
        const double *of = sampler->ledgers[cpu].counts.of;
        if (of[event->counter] > 0)
            return EVENT_COUNTS;
        if (of[event->counter] == 0 && of[METRIC_JOB_S] > 0)
            state = EVENT_SILENT;
    }
    return state;
}

bool sampler_check_events(Sampler *sampler)
{
    const EventPlan *plan = &sampler->plan;
    bool changed = false;
    for (int i = 0; sampler->counters && i < plan->event_count; i++) {
        Counter counter = plan->events[i].counter;
        if (counter >= METRIC_LIMIT)
            continue;
        EventState state = judge_event(sampler, &plan->events[i]);
        changed |= state != sampler->event_states[counter];
        sampler->event_states[counter] = state;
        sampler->facts.spoiled[counter] |= state == EVENT_REFUSED;
        if (state != EVENT_COUNTS)
            cpuset_for_each (cpu, &sampler->facts.online)
                sampler->ledgers[cpu].counts.of[counter] = NAN;
    }
    return changed;
}

/* The core is order[first] up to order[end]. */
static void check_core(Sampler *sampler, int first, int end, double seconds)
{
    const CpuLedger *ledgers[CORE_THREADS_MAX];
    double busy[CORE_THREADS_MAX], weights[SMT_MODES];
    int threads = 0;
    for (int at = first; at < end && threads < CORE_THREADS_MAX; at++) {
        int cpu = sampler->topology->order[at];
        if (!cpuset_has(&sampler->facts.online, cpu))
            continue;
        const CpuLedger *ledger = ledgers[threads] = &sampler->ledgers[cpu];
        busy[threads++] = fmax(ledger->busy_s, ledger->counts.of[METRIC_JOB_S]) / seconds;
    }
    int known = mode_from_busy_shares(busy, threads);
    for (int i = 0; known != NO_MODE && i < threads; i++) {
        const Counts *counts = &ledgers[i]->counts;
        if (busy[i] > 0.5 && counts->of[METRIC_JOB_S] > 0 && residency_from_counts(counts, weights))
            mode_check_add(&sampler->facts.mode_check, known, weights, counts->of[METRIC_JOB_S]);
    }
}

bool sampler_check_modes(Sampler *sampler, double seconds)
{
    const Topology *topology = sampler->topology;
    SamplerFacts *facts = &sampler->facts;
    if (!sampler->counters || !sampler->plan.modes_count || topology->max_smt == 1)
        return false;
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        check_core(sampler, first, end, seconds);
    }
    int contradicted = mode_check_contradicted(&facts->mode_check);
    if (contradicted == NO_MODE)
        return false;
    /* A guest's events tell the truth about the host's core. It is the topology that is false. */
    if (topology->platform.hosting == HOSTING_GUEST) {
        facts->flags |= FLAG_FALSE_SIBLINGS;
        return false;
    }
    sampler->modes_wrong = true;
    return facts->residency == RESIDENCY_MODE_EVENTS ||
           facts->residency == RESIDENCY_ONE_THREAD_EVENT;
}

void sampler_check_power(Sampler *sampler, double seconds)
{
    if (!metric_present(&sampler->facts.metrics, METRIC_WATTS))
        return;
    double busy_s = 0;
    cpuset_for_each (cpu, &sampler->facts.online)
        busy_s += sampler->ledgers[cpu].busy_s;
    power_note_load(sampler->power, fmin(1, busy_s / seconds / sampler->topology->core_count),
                    seconds);
    sampler->facts.flags &= ~(unsigned)FLAG_FROZEN_SENSOR; /* it may have moved since */
    sampler->facts.flags |= power_frozen(sampler->power) ? FLAG_FROZEN_SENSOR : 0;
}
