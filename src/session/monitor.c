#include "session/monitor.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "probe/topology_probe.h"

static double own_cpu_s(void)
{
    return (double)clock_ns(CLOCK_PROCESS_CPUTIME_ID) * 1e-9;
}

bool monitor_open(Monitor *monitor, const Options *options, Mode mode, Error *error)
{
    *monitor = (Monitor){.options = options, .idle_watts = NAN};
    /* Each event on each CPU takes a descriptor. */
    getrlimit(RLIMIT_NOFILE, &monitor->open_files);
    rlim_t most = monitor->open_files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, most});
    uname(&monitor->system);
    if (!topology_read(&monitor->topology, "", error))
        return false;
    monitor->sampler =
        sampler_open("", &monitor->topology, &options->events, options->power_sensor, error);
    if (!monitor->sampler)
        return false;
    monitor->facts = sampler_facts(monitor->sampler);
    size_t cpus = (size_t)monitor->topology.cpu_limit;
    monitor->run_cpu = must_calloc(cpus, sizeof(Values));
    monitor->run_cpu_weights = must_calloc(cpus, sizeof(TallyWeights));
    for (size_t cpu = 0; cpu < cpus; cpu++)
        values_clear(&monitor->run_cpu[cpu]);
    monitor->cpu_list = must_calloc(CPUSET_TEXT_MAX, 1);
    monitor->snapshot = snapshot_create(mode, &monitor->topology, &monitor->facts->metrics);
    monitor->snapshot->run_cpu = monitor->run_cpu;
    monitor->snapshot->missing =
        sampler_missing(monitor->sampler, monitor->missing, sizeof monitor->missing);
    monitor->time_at_mark = clock_seconds();
    monitor->own_cpu_at_mark = own_cpu_s();
    return true;
}

static bool start_recording(Monitor *monitor, const char *path, Error *error)
{
    const Invoker *user = &monitor->options->user;
    RecorderOptions options = {path, monitor->options->existing,
                               user->known ? user->uid : (uid_t)-1,
                               user->known ? user->gid : (gid_t)-1};
    monitor->recorder = recorder_open(&options, &monitor->facts->metrics, error);
    monitor->snapshot->recording = monitor->recorder ? path : NULL;
    return monitor->recorder;
}

static bool stop_recording(Monitor *monitor, Error *error)
{
    Recorder *recorder = monitor->recorder;
    monitor->recorder = NULL;
    monitor->snapshot->recording = NULL;
    return recorder_close(recorder, error);
}

bool monitor_open_recording(Monitor *monitor, Error *error)
{
    if (!monitor->options->record_path)
        return true;
    if (!start_recording(monitor, monitor->options->record_path, error))
        return false;
    monitor->last_run = recorder_last_run(monitor->recorder);
    return true;
}

void monitor_toggle_recording(Monitor *monitor)
{
    Error error;
    struct tm now;
    bool ok, starting = !monitor->recorder;
    if (starting) {
        /* Never the name of the last one, which may have begun in this same second. */
        time_t second = time(NULL);
        monitor->record_second =
            second > monitor->record_second ? second : monitor->record_second + 1;
        strftime(monitor->record_name, sizeof monitor->record_name, "smtmon-%Y%m%d-%H%M%S.csv",
                 localtime_r(&monitor->record_second, &now));
        ok = start_recording(monitor, monitor->record_name, &error);
    } else {
        ok = stop_recording(monitor, &error);
    }
    if (ok)
        snapshot_notify(monitor->snapshot, "%s %s",
                        starting ? "Recording runs to" : "Stopped recording to",
                        monitor->record_name);
    else
        snapshot_notify(monitor->snapshot, "%s", error.message);
}

/* A headless session has no purpose without its recording; the screen goes on. */
static bool survive_failed_write(Monitor *monitor, const Error *error)
{
    Error ignored;
    stop_recording(monitor, &ignored);
    if (monitor->options->record_path)
        return false;
    snapshot_notify(monitor->snapshot, "Recording stopped: %s", error->message);
    monitor->record_failed = true;
    return true;
}

static bool start_clock(Monitor *monitor, Error *error)
{
    bool ok = sampler_start(monitor->sampler, error);
    monitor->deadline = monitor->facts->began + monitor->options->interval_s;
    return ok;
}

bool monitor_idle(Monitor *monitor, Error *error)
{
    sampler_attach(monitor->sampler, &(Subject){SUBJECT_NONE, .cgroup_fd = -1});
    return start_clock(monitor, error);
}

static const char *source_note(const MetricSet *metrics, Metric metric)
{
    return metric_present(metrics, metric) ? metrics->source[metric].note : "";
}

static void describe_machine(Monitor *monitor, Run *run)
{
    const MetricSet *metrics = &monitor->facts->metrics;
    run->format_version = FORMAT_VERSION;
    run->version = PACKAGE_VERSION;
    run->host = monitor->system.nodename;
    run->kernel = monitor->system.release;
    run->cpu_model = monitor->topology.model;
    run->cores = monitor->topology.core_count;
    run->hardware_threads = monitor->topology.present_count;
    run->max_smt = monitor->topology.max_smt;
    run->cpus = cpuset_format(&monitor->snapshot->job_cpus, monitor->cpu_list, CPUSET_TEXT_MAX);
    run->power_source = source_note(metrics, METRIC_WATTS);
    run->icache_event = source_note(metrics, METRIC_ICACHE_PREFETCHES);
    run->dcache_event = source_note(metrics, METRIC_DCACHE_PREFETCHES);
    run->missing = sampler_missing(monitor->sampler, monitor->missing, sizeof monitor->missing);
    run->idle_watts = monitor->idle_watts;
    run->origins = metric_origins(metrics);
    run->goal = monitor->options->goal;
    run->require = monitor->options->require;
}

bool monitor_begin(Monitor *monitor, const Subject *subject, const Setting *setting,
                   const char *command, Error *error)
{
    Snapshot *snapshot = monitor->snapshot;
    monitor->own_cpu_at_start = own_cpu_s();
    sampler_attach(monitor->sampler, subject);
    Run *run = &snapshot->run;
    run_clear(run);
    run->number = ++monitor->last_run;
    run->setting = *setting;
    run->command = command;
    run->started = (double)time(NULL);
    run->elapsed_s = 0;
    describe_machine(monitor, run);
    monitor->quality = (Quality){0};
    monitor->run_weights = (TallyWeights){0};
    monitor->estimated_residency_s = 0;
    for (int i = 0; i < monitor->topology.present_count; i++) {
        int cpu = monitor->topology.order[i];
        values_clear(&monitor->run_cpu[cpu]);
        monitor->run_cpu_weights[cpu] = (TallyWeights){0};
    }
    snapshot->seconds_left = snapshot->sample.total.of[METRIC_PROGRESS_PCT] = NAN;
    snapshot->phase = PHASE_RUNNING;
    return start_clock(monitor, error);
}

static void add_to_run(Monitor *monitor)
{
    Snapshot *snapshot = monitor->snapshot;
    const Sample *sample = &snapshot->sample;
    const MetricSet *metrics = snapshot->metrics;
    Run *run = &snapshot->run;
    run->elapsed_s = sample->time_s;
    tally_add(&run->total, &monitor->run_weights, &sample->total, sample->interval_s, metrics);
    if (!monitor->options->record_path)
        cpuset_for_each (cpu, &monitor->facts->online)
            tally_add(&monitor->run_cpu[cpu], &monitor->run_cpu_weights[cpu], &sample->cpu[cpu],
                      sample->interval_s, metrics);
    quality_add(&monitor->quality, sample, snapshot->topology, &snapshot->job_cpus);

    /* A run counts as estimated once more than a tenth of it is. */
    if (sample->residency == RESIDENCY_ESTIMATE)
        monitor->estimated_residency_s += sample->interval_s;
    run->residency = monitor->estimated_residency_s > sample->time_s / 10
                         ? RESIDENCY_ESTIMATE
                         : monitor->facts->residency;
    double done = sample->total.of[METRIC_PROGRESS_PCT];
    snapshot->seconds_left = done > 0 ? sample->time_s * (100 - done) / done : NAN;
}

static void measure_own_cost(Monitor *monitor, double now)
{
    if (now - monitor->time_at_mark < 1)
        return;
    double cpu_s = own_cpu_s();
    monitor->snapshot->monitor_pct =
        100 * (cpu_s - monitor->own_cpu_at_mark) / (now - monitor->time_at_mark);
    monitor->own_cpu_at_mark = cpu_s;
    monitor->time_at_mark = now;
}

bool monitor_tick(Monitor *monitor, double progress_pct, double job_cpu_s, Error *error)
{
    Snapshot *snapshot = monitor->snapshot;
    Sample *sample = &snapshot->sample;
    if (!sampler_take(monitor->sampler, sample, job_cpu_s, error))
        return false;
    double interval_s = monitor->options->interval_s, now = monitor->facts->last;
    if (monitor->deadline <= now)
        monitor->deadline += interval_s * (1 + floor((now - monitor->deadline) / interval_s));
    measure_own_cost(monitor, now);

    bool running = snapshot->phase == PHASE_RUNNING;
    sample->run = running ? snapshot->run.number : 0;
    sample->smt = running ? snapshot->run.setting.smt : monitor->topology.smt;
    sample->threads = running ? snapshot->run.setting.threads : 0;
    sample->unix_time = (double)clock_ns(CLOCK_REALTIME) * 1e-9;
    sample->total.of[METRIC_PROGRESS_PCT] = progress_pct;
    history_add(&snapshot->history, sample);
    if (!running)
        return true;
    add_to_run(monitor);
    return !monitor->recorder ||
           recorder_add_sample(monitor->recorder, sample, &monitor->topology, error) ||
           survive_failed_write(monitor, error);
}

bool monitor_finish(Monitor *monitor, Error *error)
{
    Snapshot *snapshot = monitor->snapshot;
    const SamplerFacts *facts = monitor->facts;
    Run *run = &snapshot->run;
    for (int metric = 0; metric < METRIC_LIMIT; metric++)
        if (facts->spoiled[metric])
            run->total.of[metric] = NAN;
    /* A tick in which the sensor failed is taken to be like the others. */
    run->total.of[METRIC_JOULES] = run->total.of[METRIC_WATTS] * run->elapsed_s;
    run->flags |= facts->flags | quality_flags(&monitor->quality, run, &facts->limits);
    run->monitor_cpu_s = own_cpu_s() - monitor->own_cpu_at_start;
    *run = *run_list_append(&snapshot->runs, run);
    snapshot->phase = PHASE_IDLE;
    snapshot->seconds_left = NAN;
    return !monitor->recorder ||
           recorder_add_run(monitor->recorder, run, &snapshot->regions, error) ||
           survive_failed_write(monitor, error);
}

bool monitor_close(Monitor *monitor, Error *error)
{
    bool ok = recorder_close(monitor->recorder, error);
    if (monitor->record_failed)
        ok = error_set(error, "%s is incomplete: a write to it failed", monitor->record_name);
    snapshot_free(monitor->snapshot);
    sampler_close(monitor->sampler);
    topology_free(&monitor->topology);
    free(monitor->run_cpu);
    free(monitor->run_cpu_weights);
    free(monitor->cpu_list);
    return ok;
}
