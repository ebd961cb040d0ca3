/* The sampler's work in each tick. */
#include <sys/timerfd.h>
#include <unistd.h>

#include "analysis/busy_time.h"
#include "analysis/residency.h"
#include "base/clock.h"
#include "probe/sampler_checks.h"
#include "probe/sampler_sources.h"
#include "probe/sampler_values.h"
#include "probe/topology_probe.h"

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
        sampler_open_residency(sampler);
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
    sampler->facts.began = sampler->facts.last = power_read_at(sampler->power);
    return true;
}

static void read_cpu(Sampler *sampler, int cpu, double seconds)
{
    CpuLedger *ledger = &sampler->ledgers[cpu];
    CpuTime now = sampler->times.cpu[cpu];
    ledger->steal_s = fmax(0, now.steal_s - ledger->last.steal_s);
    ledger->raw_busy_s = seconds - (now.idle_s - ledger->last.idle_s) - ledger->steal_s;
    if (isnan(ledger->raw_busy_s)) /* it came online during the tick */
        ledger->raw_busy_s = 0;
    ledger->busy_s = busy_time_smooth(&ledger->busy_carry, ledger->raw_busy_s, seconds, 0,
                                      sampler->times.step_s);
    ledger->unbroken_s = now.idle_s == ledger->last.idle_s ? ledger->unbroken_s + seconds : 0;
    ledger->last = now;
    if (sampler->switches)
        switches_guess_state(sampler->switches, cpu, ledger->busy_s > seconds / 2);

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

static void spread_job_time_over_cpus(Sampler *sampler, double job_cpu_s)
{
    double job_s =
        fmax(0, (isnan(job_cpu_s) ? read_tree_cpu_s(sampler) : job_cpu_s) - sampler->tree_cpu_s);
    double busy_s = 0;
    cpuset_for_each (cpu, &sampler->facts.online)
        if (cpuset_has(sampler->subject.cpus, cpu))
            busy_s += sampler->ledgers[cpu].busy_s;
    if (busy_s <= 0)
        return;
    /* CPU time and busy time both move in steps. Job time beyond this tick's busy time is left for
     * the next tick. */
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
        sampler_open_residency(sampler);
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
        sampler_open_residency(sampler);
        sampler_name_sources(sampler, true);
    }
    for (int mode = 0; sampler->wrong_modes_s > 0 && mode < SMT_MODES; mode++)
        facts->spoiled[METRIC_SMT1_PCT + mode] = sampler->wrong_modes_s > sample->time_s / 20;
}

bool sampler_take(Sampler *sampler, Sample *sample, double job_cpu_s, Error *error)
{
    if (!cpu_times_read(&sampler->times, error))
        return false;
    /* The tick ends where the joules do, so that a pause of smtmon cannot distort the watts. */
    double joules = power_read_joules(sampler->power), now = power_read_at(sampler->power);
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
        spread_job_time_over_cpus(sampler, job_cpu_s);
    derive_checked(sampler, sample, trusted_modes);
    sampler_check_power(sampler, sample->interval_s);
    sample->total.of[METRIC_CELSIUS] = thermometer_celsius(&sampler->thermometer, now);
    sample->total.of[METRIC_JOULES] = joules;
    sample->total.of[METRIC_WATTS] = joules / sample->interval_s;
    return true;
}
