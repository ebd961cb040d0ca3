#include "probe/sampler.h"

#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "analysis/busy_time.h"
#include "analysis/residency.h"
#include "base/clock.h"
#include "base/memory.h"
#include "model/run.h"
#include "probe/sampler_checks.h"
#include "probe/sampler_sources.h"
#include "probe/sampler_values.h"
#include "probe/topology_probe.h"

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
        plan_events(sampler, sampler->plan.pmu, &sampler->trouble);
    sampler->tree.root = subject->tree_root;
    open_counters(sampler);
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

static void start_power(Sampler *sampler)
{
    power_start(sampler->power);
    double interval_s = power_poll_interval_s(sampler->power);
    struct timespec period = {(time_t)interval_s, lround(fmod(interval_s, 1) * 1e9)};
    if (sampler->power_timer >= 0)
        timerfd_settime(sampler->power_timer, 0, &(struct itimerspec){period, period}, NULL);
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
    start_power(sampler);
    thermometer_forget(&sampler->thermometer);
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
    ledger->unbroken_s = now.idle_s == ledger->last.idle_s ? ledger->unbroken_s + seconds : 0;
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
    return sampler->switches ? switches_fd(sampler->switches) : sampler->power_timer;
}

void sampler_drain(Sampler *sampler)
{
    uint64_t expirations;
    if (sampler->power_timer >= 0 &&
        read(sampler->power_timer, &expirations, sizeof expirations) > 0)
        power_poll(sampler->power);
    if (sampler->switches)
        switches_drain(sampler->switches);
}

static void derive_checked(Sampler *sampler, Sample *sample, bool trusted_modes)
{
    SamplerFacts *facts = &sampler->facts;
    if (sampler_check_events(sampler))
        sampler_name_sources(sampler, true);
    /* The trial at the start sees nothing on an E-core, or beside a busy sibling. */
    if (sampler->plan.modes_count && !trusted_modes &&
        sampler_best_residency(sampler) != facts->residency) {
        open_residency(sampler);
        sampler_name_sources(sampler, true);
    }
    bool modes_failed = sampler_check_modes(sampler, sample->interval_s);
    if (modes_failed) {
        facts->residency = RESIDENCY_ESTIMATE; /* for this tick, which has no switch records */
        sampler->wrong_modes_s = sample->time_s - sample->interval_s;
        sampler_name_sources(sampler, true);
    }
    sampler_derive(sampler, sample);
    if (modes_failed) {
        open_residency(sampler);
        sampler_name_sources(sampler, true);
    }
    for (int mode = 0; sampler->wrong_modes_s > 0 && mode < SMT_MODES; mode++)
        facts->spoiled[METRIC_SMT1_PCT + mode] = sampler->wrong_modes_s > sample->time_s / 20;
}

bool sampler_take(Sampler *sampler, Sample *sample, double job_cpu_s, Error *error)
{
    if (!cpu_times_read(&sampler->times, error))
        return false;
    double joules = power_read_joules(sampler->power), now = clock_seconds();
    sample->time_s = now - sampler->facts.began;
    sample->interval_s = now - sampler->facts.last;
    sampler->facts.last = now;
    if (sampler->switches)
        switches_drain(sampler->switches);
    if (!follow_hotplug(sampler, error))
        return false;
    bool trusted_modes = sampler->plan.modes_count;
    cpuset_for_each (cpu, &sampler->facts.online)
        read_cpu(sampler, cpu, sample->interval_s);
    if (estimates_job_time(sampler))
        share_out_job_time(sampler, job_cpu_s);
    derive_checked(sampler, sample, trusted_modes);
    sampler_check_power(sampler, sample->interval_s);
    sample->total.of[METRIC_CELSIUS] = thermometer_celsius(&sampler->thermometer, now);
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
