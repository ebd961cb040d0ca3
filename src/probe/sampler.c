#include "probe/sampler.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/busy_time.h"
#include "analysis/residency.h"
#include "base/clock.h"
#include "base/memory.h"
#include "model/run.h"
#include "probe/sampler_sources.h"
#include "probe/sampler_values.h"
#include "probe/topology_probe.h"

static bool open_probes(Sampler *sampler, const EventWishes *events, const char *power_sensor,
                        Error *error)
{
    if (!event_plan_make(&sampler->plan, events, &sampler->facts.metrics, error) ||
        !cpu_times_open(&sampler->times, sampler->root, sampler->topology->cpu_limit, error))
        return false;
    sampler->power = power_open(sampler->root, power_sensor, error);
    return sampler->power;
}

Sampler *sampler_open(const char *root, Topology *topology, const EventWishes *events,
                      const char *power_sensor, Error *error)
{
    Sampler *sampler = must_calloc(1, sizeof *sampler);
    sampler->root = root;
    sampler->topology = topology;
    sampler->ledgers = must_calloc((size_t)topology->cpu_limit, sizeof(CpuLedger));
    if (!open_probes(sampler, events, power_sensor, error)) {
        sampler_close(sampler);
        return NULL;
    }
    sampler->facts.online = sampler->times.online;
    sampler->facts.can_count_cgroups = sampler->plan.pmu.access == ACCESS_CPU_WIDE;
    sampler->facts.residency = sampler_best_residency(sampler);
    sampler_name_sources(sampler, sampler->plan.pmu.access > ACCESS_NONE);
    return sampler;
}

static void detach(Sampler *sampler)
{
    counters_close(sampler->counters);
    switches_close(sampler->switches);
    clock_rates_close(&sampler->clock_rates);
    process_tree_free(&sampler->tree);
    free(sampler->threads);
    sampler->counters = NULL;
    sampler->switches = NULL;
    sampler->threads = NULL;
}

static void open_counters(Sampler *sampler)
{
    const Subject *subject = &sampler->subject;
    const EventPlan *plan = &sampler->plan;
    Error *trouble = &sampler->trouble;
    CounterTarget target = {.cgroup_fd = subject->cgroup_fd};
    if (subject->kind == SUBJECT_MACHINE && plan->pmu.access < ACCESS_CPU_WIDE) {
        error_set(trouble, "%s", pmu_access_fix(&plan->pmu));
        return;
    }
    if (subject->kind == SUBJECT_MACHINE || subject->cgroup_fd >= 0)
        sampler->counters = counters_open(plan, sampler->topology, &target, trouble);
    if (!sampler->counters && subject->kind != SUBJECT_MACHINE && plan->pmu.access > ACCESS_NONE) {
        target = (CounterTarget){-1, &subject->pid, 1, .from_exec = true};
        if (subject->kind == SUBJECT_PROCESS) {
            process_tree_update(&sampler->tree);
            target.threads = sampler->threads =
                process_tree_threads(&sampler->tree, &target.thread_count);
            target.from_exec = false;
        }
        if (target.thread_count)
            sampler->counters = counters_open(plan, sampler->topology, &target, trouble);
    }
    if (sampler->counters)
        trouble->message[0] = '\0';
}

static void open_residency(Sampler *sampler)
{
    switches_close(sampler->switches);
    sampler->switches = NULL;
    sampler->facts.residency = sampler_best_residency(sampler);
    if (sampler->facts.residency == RESIDENCY_SWITCHES)
        sampler->switches = switches_open(sampler->topology);
    if (sampler->facts.residency == RESIDENCY_SWITCHES ? !sampler->switches : !sampler->counters)
        sampler->facts.residency =
            sampler->topology->max_smt > 1 ? RESIDENCY_ESTIMATE : RESIDENCY_NONE;
}

void sampler_attach(Sampler *sampler, const Subject *subject)
{
    detach(sampler);
    sampler->subject = *subject;
    sampler->facts.flags = 0;
    memset(sampler->facts.spoiled, 0, sizeof sampler->facts.spoiled);
    if (subject->kind == SUBJECT_NONE)
        return;
    sampler->tree.root = subject->tree_root;
    open_counters(sampler);
    /* A job may have better luck in its next run. */
    if (!sampler->counters && subject->kind != SUBJECT_JOB)
        sampler_name_uncounted(sampler);
    open_residency(sampler);
    if (!metric_present(&sampler->facts.metrics, METRIC_CYCLES) &&
        !clock_rates_open(&sampler->clock_rates, sampler->root, sampler->topology))
        clock_rates_close(&sampler->clock_rates);
    sampler_name_sources(sampler, sampler->counters);
}

static bool follow_hotplug(Sampler *sampler, Error *error)
{
    const CpuSet *online = &sampler->times.online;
    if (cpuset_equal(online, &sampler->facts.online))
        return true;
    if (!topology_refresh(sampler->topology, sampler->root, error))
        return false;
    cpuset_for_each (cpu, online) {
        if (cpuset_has(&sampler->facts.online, cpu))
            continue;
        sampler->ledgers[cpu] = (CpuLedger){.last = {NAN, NAN}};
        if (sampler->counters)
            counters_reopen(sampler->counters, cpu);
    }
    sampler->facts.online = *online;
    sampler->facts.flags |= FLAG_CPUS_CHANGED;
    if (sampler->subject.kind != SUBJECT_NONE) {
        open_residency(sampler);
        sampler_name_sources(sampler, sampler->counters);
    }
    return true;
}

static bool estimates_job_time(const Sampler *sampler)
{
    return !sampler->counters &&
           (sampler->subject.kind == SUBJECT_JOB || sampler->subject.kind == SUBJECT_PROCESS);
}

static double read_tree_cpu_s(Sampler *sampler)
{
    process_tree_update(&sampler->tree);
    return process_tree_cpu_s(&sampler->tree);
}

bool sampler_start(Sampler *sampler, Error *error)
{
    sampler->tree_cpu_s = estimates_job_time(sampler) ? read_tree_cpu_s(sampler) : 0;
    if (!cpu_times_read(&sampler->times, error))
        return false;
    /* Between runs, smtmon itself may have changed the CPUs, and the topology with them. */
    topology_online_set(sampler->topology, &sampler->facts.online);
    if (!follow_hotplug(sampler, error))
        return false;
    cpuset_for_each (cpu, &sampler->facts.online)
        sampler->ledgers[cpu] = (CpuLedger){.last = sampler->times.cpu[cpu]};
    power_read_joules(sampler->power);
    sampler->facts.began = sampler->facts.last = clock_seconds();
    return true;
}

static void read_cpu(Sampler *sampler, int cpu, double seconds)
{
    CpuLedger *ledger = &sampler->ledgers[cpu];
    CpuTime now = sampler->times.cpu[cpu];
    ledger->steal_s = fmax(0, now.steal_s - ledger->last.steal_s);
    ledger->unidle_s = seconds - (now.idle_s - ledger->last.idle_s) - ledger->steal_s;
    if (isnan(ledger->unidle_s)) /* it came online during the tick */
        ledger->unidle_s = 0;
    ledger->busy_s =
        busy_time_settle(&ledger->busy_owed, ledger->unidle_s, seconds, 0, sampler->times.step_s);
    ledger->last = now;
    if (sampler->switches)
        switches_settle(sampler->switches, cpu, ledger->busy_s > seconds / 2);

    Counts *counts = &ledger->counts;
    if (sampler->counters)
        counters_read(sampler->counters, cpu, seconds, counts);
    else
        counts_clear(counts);
    /* A CPU that went offline and came back within the tick has left its groups split. */
    if (sampler->counters && isnan(counts->of[METRIC_JOB_S]) &&
        counters_reopen(sampler->counters, cpu))
        sampler->facts.flags |= FLAG_CPUS_CHANGED;
    if (sampler->subject.kind == SUBJECT_MACHINE) {
        counts->of[METRIC_JOB_S] = ledger->busy_s;
        counts->of[COUNTER_CYCLES_S] *= ledger->busy_s / seconds;
    } else if (!sampler->counters) {
        counts->of[METRIC_JOB_S] = 0;
    }
    for (int metric = 0; counts->impossible && metric < METRIC_LIMIT; metric++)
        sampler->facts.spoiled[metric] |=
            isnan(counts->of[metric]) && event_plan_find(&sampler->plan, metric);
    sampler->facts.flags |= counts->impossible ? FLAG_IMPOSSIBLE_COUNT : 0;
    sampler->plan.modes_count |= residency_events_counted(counts);
}

static void share_out_job_time(Sampler *sampler, double job_cpu_s)
{
    double job_s =
        fmax(0, (isnan(job_cpu_s) ? read_tree_cpu_s(sampler) : job_cpu_s) - sampler->tree_cpu_s);
    double busy_s = 0;
    cpuset_for_each (cpu, &sampler->facts.online)
        if (cpuset_has(sampler->subject.cpus, cpu))
            busy_s += sampler->ledgers[cpu].busy_s;
    if (busy_s <= 0)
        return;
    /* Both clocks move in steps. What does not fit in this tick goes into the next. */
    job_s = isnan(job_cpu_s) ? fmin(job_s, busy_s) : job_s;
    sampler->tree_cpu_s += job_s;
    cpuset_for_each (cpu, &sampler->facts.online)
        if (cpuset_has(sampler->subject.cpus, cpu))
            sampler->ledgers[cpu].counts.of[METRIC_JOB_S] =
                job_s * sampler->ledgers[cpu].busy_s / busy_s;
}

int sampler_fd(const Sampler *sampler)
{
    return sampler->switches ? switches_fd(sampler->switches) : -1;
}

void sampler_drain(Sampler *sampler)
{
    if (sampler->switches)
        switches_drain(sampler->switches);
}

bool sampler_take(Sampler *sampler, Sample *sample, double job_cpu_s, Error *error)
{
    if (!cpu_times_read(&sampler->times, error))
        return false;
    double joules = power_read_joules(sampler->power), now = clock_seconds();
    sample->time_s = now - sampler->facts.began;
    sample->interval_s = now - sampler->facts.last;
    sampler->facts.last = now;
    sampler_drain(sampler);
    if (!follow_hotplug(sampler, error))
        return false;
    bool trusted_modes = sampler->plan.modes_count;
    cpuset_for_each (cpu, &sampler->facts.online)
        read_cpu(sampler, cpu, sample->interval_s);
    /* The trial at the start sees nothing on an E-core, or beside a busy sibling. */
    if (sampler->plan.modes_count && !trusted_modes) {
        open_residency(sampler);
        sampler_name_sources(sampler, true);
    }
    if (estimates_job_time(sampler))
        share_out_job_time(sampler, job_cpu_s);
    sampler_derive(sampler, sample);
    sample->total.of[METRIC_JOULES] = joules;
    sample->total.of[METRIC_WATTS] = joules / sample->interval_s;
    return true;
}

void sampler_close(Sampler *sampler)
{
    if (!sampler)
        return;
    detach(sampler);
    cpu_times_close(&sampler->times);
    if (sampler->power)
        power_close(sampler->power);
    free(sampler->ledgers);
    free(sampler);
}

const SamplerFacts *sampler_facts(const Sampler *sampler)
{
    return &sampler->facts;
}

const EventPlan *sampler_plan(const Sampler *sampler)
{
    return &sampler->plan;
}

const Power *sampler_power(const Sampler *sampler)
{
    return sampler->power;
}
