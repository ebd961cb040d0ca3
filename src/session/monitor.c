#include "session/monitor.h"

#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "probe/topology_probe.h"

/* Each event on each CPU takes a descriptor. */
static void raise_open_files_limit(struct rlimit *found)
{
    getrlimit(RLIMIT_NOFILE, found);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){found->rlim_max, found->rlim_max});
}

static void create_snapshot(Monitor *monitor, Mode mode)
{
    size_t cpus = (size_t)monitor->topology.cpu_limit;
    monitor->run_cpu = must_calloc(cpus, sizeof(Values));
    monitor->run_cpu_weights = must_calloc(cpus, sizeof(TallyWeights));
    for (size_t cpu = 0; cpu < cpus; cpu++)
        values_clear(&monitor->run_cpu[cpu]);
    Snapshot *snapshot = snapshot_create(mode, &monitor->topology, &monitor->facts->metrics);
    snapshot->run_cpu = monitor->run_cpu;
    snapshot->missing =
        sampler_missing(monitor->sampler, monitor->missing, sizeof monitor->missing);
    monitor->sample = snapshot->sample; /* shares the values for each CPU, to save a copy a tick */
    monitor->snapshot = snapshot;
}

bool monitor_open(Monitor *monitor, const Options *options, Mode mode, bool headless, Error *error)
{
    *monitor = (Monitor){.options = options, .headless = headless, .idle_watts = NAN};
    raise_open_files_limit(&monitor->open_files);
    invoker_recover_environment(&options->user);
    uname(&monitor->system);
    if (!topology_read(&monitor->topology, "", error))
        return false;
    monitor->sampler =
        sampler_open("", &monitor->topology, &options->events, options->power_sensor, error);
    if (!monitor->sampler)
        return false;
    monitor->facts = sampler_facts(monitor->sampler);
    quota_read(&monitor->quota, "");
    monitor->topology.cpu_quota = monitor->quota.cpus;
    monitor->cpu_list = must_calloc(CPUSET_TEXT_MAX, 1);
    monitor->prepare = secrets_mask(options->prepare);
    monitor->cleanup = secrets_mask(options->cleanup);
    create_snapshot(monitor, mode);
    monitor->tasks = task_watch_open(monitor->snapshot, options->interval_s, headless);
    monitor->recording = (LiveRecording){options, &monitor->topology, &monitor->facts->metrics,
                                         monitor->snapshot, .essential = headless};
    monitor->time_at_mark = clock_seconds();
    monitor->own_cpu_at_mark = clock_cpu_seconds();
    return true;
}

bool monitor_open_recording(Monitor *monitor, Error *error)
{
    if (!monitor->options->record_path)
        return true;
    if (!live_recording_start(&monitor->recording, monitor->options->record_path, error))
        return false;
    monitor->last_run = recorder_last_run(monitor->recording.recorder);
    return true;
}

void monitor_note_client(Monitor *monitor, const CpuSet *cpus)
{
    monitor->client = secrets_mask(monitor->options->server.client);
    monitor->client_cpus = must_strdup(cpuset_format(cpus, monitor->cpu_list, CPUSET_TEXT_MAX));
}

static void follow(Monitor *monitor, const Subject *subject)
{
    sampler_attach(monitor->sampler, subject);
    monitor->in_run = subject->kind != SUBJECT_NONE;
    monitor->tally = (RunTally){0};
    run_clear(&monitor->tally.run);
}

static bool start_clock(Monitor *monitor, Error *error)
{
    bool ok = sampler_start(monitor->sampler, error);
    monitor->next_tick = monitor->facts->began + monitor->options->interval_s;
    return ok;
}

bool monitor_idle(Monitor *monitor, Error *error)
{
    follow(monitor, &(Subject){SUBJECT_NONE, .cgroup_fd = -1});
    return start_clock(monitor, error);
}

void monitor_note_idle_power(Monitor *monitor)
{
    /* A fifth of one CPU, plus the background work that grows with the machine. */
    double idle_below_pct = 20.0 / monitor->topology.online_count + 1;
    const double *total = monitor->tally.run.figures.total.of;
    if (total[METRIC_OTHER_PCT] < idle_below_pct)
        monitor->idle_watts = total[METRIC_WATTS];
    else
        snapshot_notify(monitor->snapshot, "Idle power is unknown: the machine was busy");
}

static const char *source_note(const MetricSet *metrics, Metric metric)
{
    return metric_present(metrics, metric) ? metrics->source[metric].note : "";
}

void monitor_describe(Monitor *monitor, RunRow *run)
{
    const MetricSet *metrics = &monitor->facts->metrics;
    run->context.format_version = FORMAT_VERSION;
    run->context.version = PACKAGE_VERSION;
    run->context.host = monitor->system.nodename;
    run->context.hypervisor = monitor->topology.platform.hypervisor;
    run->context.kernel = monitor->system.release;
    run->context.cpu_model = monitor->topology.model;
    run->context.cores = monitor->topology.core_count;
    run->context.hardware_threads = monitor->topology.present_count;
    run->context.max_smt = monitor->topology.max_smt;
    run->context.cpus = cpuset_format(&monitor->job_cpus, monitor->cpu_list, CPUSET_TEXT_MAX);
    run->context.power_source = source_note(metrics, METRIC_WATTS);
    run->context.icache_event = source_note(metrics, METRIC_ICACHE_PREFETCHES);
    run->context.dcache_event = source_note(metrics, METRIC_DCACHE_PREFETCHES);
    run->context.missing =
        sampler_missing(monitor->sampler, monitor->missing, sizeof monitor->missing);
    run->figures.idle_watts = monitor->idle_watts;
    run->context.origins = metric_origins(metrics);
    run->context.prepare = monitor->prepare;
    run->context.cleanup = monitor->cleanup;
    run->context.client = monitor->client ? monitor->client : "";
    run->context.client_cpus = monitor->client ? monitor->client_cpus : "";
    run->context.goal = monitor->options->goal;
    run->context.require = monitor->options->require;
}

static void clear_cpu_totals(Monitor *monitor)
{
    for (int i = 0; i < monitor->topology.present_count; i++) {
        int cpu = monitor->topology.order[i];
        values_clear(&monitor->run_cpu[cpu]);
        monitor->run_cpu_weights[cpu] = (TallyWeights){0};
    }
}

static void show_run(const Monitor *monitor, double progress_pct)
{
    Snapshot *snapshot = monitor->snapshot;
    const RunRow *run = &monitor->tally.run;
    snapshot->run = *run;
    snapshot->run.flags |= monitor->facts->flags;
    snapshot->job_cpus = monitor->job_cpus;
    snapshot->regions = monitor->regions;
    snapshot->sample.total.of[METRIC_PROGRESS_PCT] = progress_pct;
    snapshot->seconds_left =
        progress_pct > 0 ? run->elapsed_s * (100 - progress_pct) / progress_pct : NAN;
}

bool monitor_begin(Monitor *monitor, const Subject *subject, const Setting *setting,
                   const char *command, unsigned flags, Error *error)
{
    monitor->own_cpu_at_start = clock_cpu_seconds();
    follow(monitor, subject);
    RunRow *run = &monitor->tally.run;
    run->number = ++monitor->last_run;
    run->context.setting = *setting;
    run->context.command = command;
    run->flags = flags;
    run->figures.started = (double)time(NULL);
    run->elapsed_s = 0;
    monitor_describe(monitor, run);
    /* What is only watched may be in another cgroup. */
    run->context.cpu_quota =
        subject->kind != SUBJECT_MACHINE && !monitor->options->watched ? monitor->quota.cpus : NAN;
    monitor->throttled_before_s = quota_throttled_s(&monitor->quota);
    clear_cpu_totals(monitor);
    task_watch_begin(monitor->tasks, subject, setting->threads);
    show_run(monitor, NAN);
    return start_clock(monitor, error);
}

static void update_each_second(Monitor *monitor, double now)
{
    if (now - monitor->time_at_mark < 1)
        return;
    double cpu_s = clock_cpu_seconds();
    monitor->snapshot->monitor_pct =
        100 * (cpu_s - monitor->own_cpu_at_mark) / (now - monitor->time_at_mark);
    monitor->own_cpu_at_mark = cpu_s;
    monitor->time_at_mark = now;
    if (!monitor->headless) /* a check may have failed meanwhile */
        sampler_missing(monitor->sampler, monitor->missing, sizeof monitor->missing);
}

static bool take_sample(Monitor *monitor, double progress_pct, double job_cpu_s, Error *error)
{
    Sample *sample = &monitor->sample;
    const RunRow *run = &monitor->tally.run;
    bool ok = sampler_take(monitor->sampler, sample, job_cpu_s, error);
    double interval_s = monitor->options->interval_s, now = clock_seconds();
    if (monitor->next_tick <= now)
        monitor->next_tick += interval_s * (1 + floor((now - monitor->next_tick) / interval_s));
    update_each_second(monitor, now);
    sample->run = run->number;
    sample->smt = monitor->in_run ? run->context.setting.smt : monitor->topology.smt;
    sample->threads = run->context.setting.threads;
    sample->unix_time = (double)clock_ns(CLOCK_REALTIME) * 1e-9;
    sample->total.of[METRIC_PROGRESS_PCT] = progress_pct;
    return ok;
}

bool monitor_tick(Monitor *monitor, double progress_pct, double job_cpu_s, Error *error)
{
    const Sample *sample = &monitor->sample;
    if (!take_sample(monitor, progress_pct, job_cpu_s, error))
        return false;
    monitor->snapshot->sample = *sample;
    history_add(&monitor->snapshot->history, sample);
    run_tally_add(&monitor->tally, sample, monitor->facts, &monitor->topology, &monitor->job_cpus);
    if (!monitor->in_run)
        return true;
    if (!monitor->headless)
        cpuset_for_each (cpu, &monitor->facts->online)
            tally_add(&monitor->run_cpu[cpu], &monitor->run_cpu_weights[cpu], &sample->cpu[cpu],
                      sample->interval_s, &monitor->facts->metrics);
    task_watch_note_sample(monitor->tasks, sample, monitor->tally.quality.shared_s);
    show_run(monitor, progress_pct);
    return live_recording_add_sample(&monitor->recording, sample, error);
}

bool monitor_finish(Monitor *monitor, const JobOutcome *outcome, Error *error)
{
    RunRow *seen = &monitor->tally.run;
    if (seen->context.cpu_quota > 0)
        seen->figures.throttled_s =
            quota_throttled_s(&monitor->quota) - monitor->throttled_before_s;
    if (monitor->regions.dropped)
        seen->figures.dropped_markers = (double)monitor->regions.dropped;
    RunRow result = run_result(&monitor->tally, monitor->facts, outcome);
    monitor_describe(monitor, &result); /* again, since a check may have failed meanwhile */
    task_watch_finish(monitor->tasks, &result);
    result.figures.monitor_cpu_s = clock_cpu_seconds() - monitor->own_cpu_at_start;
    result = run_row(run_list_append(&monitor->runs, &result)); /* with texts that last */
    monitor->in_run = false;
    monitor->snapshot->run = result;
    monitor->snapshot->seconds_left = NAN;
    monitor_show_runs(monitor);
    return live_recording_add_run(&monitor->recording, &result, &monitor->regions, error);
}

void monitor_abandon(Monitor *monitor)
{
    if (monitor->in_run)
        run_clear(&monitor->snapshot->run);
    task_watch_finish(monitor->tasks, NULL);
    monitor->in_run = false;
}

void monitor_show_runs(Monitor *monitor)
{
    monitor->snapshot->runs = monitor->runs;
}

bool monitor_close(Monitor *monitor, Error *error)
{
    bool ok = live_recording_close(&monitor->recording, error);
    if (monitor->snapshot)
        monitor_show_runs(monitor);
    snapshot_free(monitor->snapshot); /* and the runs with it */
    task_watch_close(monitor->tasks);
    sampler_close(monitor->sampler);
    topology_free(&monitor->topology);
    free(monitor->run_cpu);
    free(monitor->run_cpu_weights);
    free(monitor->cpu_list);
    free(monitor->prepare);
    free(monitor->cleanup);
    free(monitor->client);
    free(monitor->client_cpus);
    return ok;
}
