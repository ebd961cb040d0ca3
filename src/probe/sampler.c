#include "probe/sampler.h"

#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/memory.h"
#include "probe/sampler_sources.h"

static bool plan_events(Sampler *sampler, Pmu pmu, Error *error)
{
    bool ok = event_plan_make(&sampler->plan, &pmu, &sampler->wishes, &sampler->planned, error);
    sampler->facts.metrics = sampler->planned;
    return ok;
}

static bool open_probes(Sampler *sampler, const char *power_sensor, Error *error)
{
    const Topology *topology = sampler->topology;
    Pmu pmu;
    pmu_detect(&pmu, sampler->root, &topology->platform);
    if (!plan_events(sampler, pmu, error) ||
        !cpu_times_open(&sampler->times, sampler->root, topology->cpu_limit, error))
        return false;
    sampler->power = power_open(sampler->root, &topology->platform, power_sensor, error);
    thermometer_open(&sampler->thermometer);
    return sampler->power;
}

Sampler *sampler_open(const char *root, Topology *topology, const EventWishes *events,
                      const char *power_sensor, Error *error)
{
    Sampler *sampler = must_calloc(1, sizeof *sampler);
    sampler->root = root;
    sampler->topology = topology;
    sampler->wishes = *events;
    sampler->power_timer = -1;
    sampler->ledgers = must_calloc((size_t)topology->cpu_limit, sizeof(CpuLedger));
    if (!open_probes(sampler, power_sensor, error)) {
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
    if (sampler->power_timer >= 0)
        close(sampler->power_timer);
    sampler->power_timer = -1;
    sampler->counters = NULL;
    sampler->switches = NULL;
    sampler->threads = NULL;
}

static void open_counters(Sampler *sampler)
{
    const Subject *subject = &sampler->subject;
    const EventPlan *plan = &sampler->plan;
    Error *counter_error = &sampler->counter_error;
    CounterTarget target = {.cgroup_fd = subject->cgroup_fd};
    if (subject->kind == SUBJECT_MACHINE && plan->pmu.access < ACCESS_CPU_WIDE) {
        error_set(counter_error, "%s", pmu_access_fix(&plan->pmu));
        return;
    }
    if (subject->kind == SUBJECT_MACHINE || subject->cgroup_fd >= 0)
        sampler->counters = counters_open(plan, sampler->topology, &target, counter_error);
    if (!sampler->counters && subject->kind != SUBJECT_MACHINE && plan->pmu.access > ACCESS_NONE) {
        target = (CounterTarget){-1, &subject->pid, 1, .from_exec = true};
        if (subject->kind == SUBJECT_PROCESS) {
            process_tree_update(&sampler->tree);
            target.threads = sampler->threads =
                process_tree_threads(&sampler->tree, &target.thread_count);
            target.from_exec = false;
        }
        if (target.thread_count)
            sampler->counters = counters_open(plan, sampler->topology, &target, counter_error);
    }
    if (sampler->counters)
        counter_error->message[0] = '\0';
}

void sampler_open_residency(Sampler *sampler)
{
    switches_close(sampler->switches);
    sampler->switches = NULL;
    sampler->facts.residency = sampler_best_residency(sampler);
    if (sampler->facts.residency == RESIDENCY_SWITCHES)
        sampler->switches = switches_open(sampler->topology, sampler->power_timer);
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
    sampler->wrong_modes_s = 0;
    power_start(sampler->power);
    if (power_poll_interval_s(sampler->power) > 0)
        sampler->power_timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (subject->kind == SUBJECT_NONE)
        return;
    sampler->wishes.whole_machine = subject->kind == SUBJECT_MACHINE;
    if (sampler->wishes.whole_machine && sampler->plan.profile && sampler->plan.profile->jobs_only)
        plan_events(sampler, sampler->plan.pmu, &sampler->counter_error);
    sampler->tree.root = subject->tree_root;
    open_counters(sampler);
    sampler_open_residency(sampler);
    if (!metric_present(&sampler->facts.metrics, METRIC_CYCLES) &&
        !clock_rates_open(&sampler->clock_rates, sampler->root, sampler->topology))
        clock_rates_close(&sampler->clock_rates);
    sampler_name_sources(sampler, sampler->counters);
}

void sampler_close(Sampler *sampler)
{
    if (!sampler)
        return;
    detach(sampler);
    cpu_times_close(&sampler->times);
    thermometer_close(&sampler->thermometer);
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
