#include "session/session.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "control/placement.h"
#include "record/paths.h"
#include "record/runs_reader.h"
#include "session/demo.h"
#include "session/suggest.h"

static bool is_headless(const Session *session)
{
    return session->monitor.options->record_path;
}

bool session_load_job(Session *session, Error *error)
{
    const BundledJob *job = session->next_job;
    if (session->workload.words && session->workload.bundled == job)
        return true;
    Workload loaded;
    const Topology *topology = &session->monitor.topology;
    if (!workload_make(&loaded, job,
                       job == session->first_job ? session->monitor.options->arguments : NULL,
                       suggest_resolved(topology, (Setting){.smt = 1}).threads, error))
        return false;
    workload_free(&session->workload);
    session->workload = loaded;
    return true;
}

void session_show_plan(Session *session)
{
    Snapshot *snapshot = session->driver.snapshot;
    const Sweep *sweep = &session->sweep;
    Setting next = session->wanted;
    if (snapshot->asking_method)
        next.smt = session->smt_asked;
    snapshot->next = suggest_resolved(snapshot->topology, next);
    snapshot->next_job = session->next_job ? session->next_job->name : session->command_text;
    snapshot->sweep.done = sweep->done;
    snapshot->sweep.total = sweep->total > 1 ? sweep->total : 0;
    snapshot->sweep.seconds_left = sweep->total > 1 ? sweep_seconds_left(sweep) : NAN;
}

void session_begin_sweep(Session *session, const Setting *settings, int count, int repeat)
{
    sweep_free(&session->sweep);
    sweep_of_settings(&session->sweep, settings, count, repeat);
}

static bool prepare_machine(Session *session, const Setting *setting, Error *error)
{
    int smt = setting->method == SMT_HOTPLUG ? setting->smt : 0;
    if (!session->machine && (smt || setting->max_freq_khz)) {
        session->machine = machine_open(&session->monitor.topology, error);
        session->driver.snapshot->machine_changed = session->machine;
        if (!session->machine)
            return false;
    }
    return session->machine ? machine_apply(session->machine, smt, setting->max_freq_khz, error)
                            : machine_claim_shared(error);
}

static bool start_run(Session *session, Setting setting, bool warmup, Error *error)
{
    Snapshot *snapshot = session->driver.snapshot;
    session->run_began = clock_seconds();
    if (!session_load_job(session, error) || !prepare_machine(session, &setting, error) ||
        !placement_choose(snapshot->topology, &setting, &snapshot->job_cpus, error))
        return false;
    if (snapshot->mode == MODE_DEMO)
        demo_describe_run(session, &setting);
    return runner_start(&session->runner, &session->workload, &setting, warmup ? FLAG_WARMUP : 0,
                        error);
}

/* Decides what follows when no job is running. */
static bool advance(Session *session, Error *error)
{
    Driver *driver = &session->driver;
    Snapshot *snapshot = driver->snapshot;
    bool warmup;
    if (session->sweep.done == session->sweep.total && !is_headless(session)) {
        sweep_free(&session->sweep);
        if (session->run_queued)
            session_begin_sweep(session, &session->wanted, 1, 1);
        else if (snapshot->mode == MODE_DEMO)
            demo_plan(session);
        session->run_queued = false;
    }
    const Setting *setting = sweep_next(&session->sweep, &warmup);
    if (session->quitting || (!setting && is_headless(session))) {
        driver->finished = true;
    } else if (!setting || clock_seconds() < session->start_after) {
        snapshot->phase = session->measuring_idle ? PHASE_PREPARING : PHASE_IDLE;
        if (!setting)
            machine_release_shared();
    } else if (snapshot->phase != PHASE_PREPARING) {
        snapshot->phase = PHASE_PREPARING; /* shown first, since hotplug takes seconds */
        driver->deadline = 0;
    } else if (start_run(session, *setting, warmup, error)) {
        session->sweep.running = true;
        driver->deadline = session->monitor.deadline;
    } else if (is_headless(session)) {
        return false;
    } else {
        snapshot_notify(snapshot, "%s", error->message);
        if (snapshot->phase == PHASE_RUNNING) /* it got as far as its exec */
            run_clear(&snapshot->run);
        snapshot->phase = PHASE_IDLE;
        sweep_free(&session->sweep);
        if (snapshot->mode == MODE_DEMO)
            demo_rest(session);
        if (!monitor_idle(&session->monitor, error))
            return false;
        driver->deadline = session->monitor.deadline;
    }
    session_show_plan(session);
    return true;
}

static void measure_idle(Session *session)
{
    /* A fifth of one CPU, and the background that grows with the machine. */
    double idle_below_pct = 20.0 / session->monitor.topology.online_count + 1;
    const Sample *sample = &session->driver.snapshot->sample;
    tally_add(&session->idle_total, &session->idle_weights, &sample->total, sample->interval_s,
              session->driver.snapshot->metrics);
    if (clock_seconds() < session->start_after)
        return;
    session->measuring_idle = false;
    if (session->idle_total.of[METRIC_OTHER_PCT] < idle_below_pct)
        session->monitor.idle_watts = session->idle_total.of[METRIC_WATTS];
    else
        snapshot_notify(session->driver.snapshot, "Idle power is unknown: the machine was busy");
}

static bool tick(Driver *driver, Error *error)
{
    Session *session = (Session *)driver;
    Monitor *monitor = &session->monitor;
    bool running = session->runner.active, ok = true;
    double now = clock_seconds();
    if (running) {
        ok = runner_tick(&session->runner, error);
    } else if (now >= monitor->deadline ||
               (session->measuring_idle && now >= session->start_after)) {
        ok = monitor_tick(monitor, NAN, NAN, error);
        if (ok && session->measuring_idle)
            measure_idle(session);
    }
    driver->deadline = monitor->deadline;
    if (session->start_after > now)
        driver->deadline = fmin(driver->deadline, session->start_after);
    double *sweep_left = &driver->snapshot->sweep.seconds_left;
    if (running && *sweep_left > 0)
        *sweep_left = fmax(0, *sweep_left - driver->snapshot->sample.interval_s);
    return ok && (running || advance(session, error));
}

static bool input(Driver *driver, bool *changed, Error *error)
{
    Session *session = (Session *)driver;
    Snapshot *snapshot = driver->snapshot;
    if (!runner_input(&session->runner, error))
        return false;
    if (session->runner.active)
        return true;
    *changed = true;
    /* A sweep that was stopped, or replaced, has no place for this run. */
    if (session->sweep.running)
        sweep_finish_run(&session->sweep, clock_seconds() - session->run_began);
    if (snapshot->run.flags & FLAG_FAILED && !is_headless(session))
        snapshot_notify(snapshot, "Run %d failed with exit status %d: see the job's output",
                        snapshot->run.number, snapshot->run.exit_status);
    if (snapshot->mode == MODE_DEMO)
        demo_rest(session);
    session_show_plan(session);
    driver->deadline = 0;
    return monitor_idle(&session->monitor, error);
}

static void suspend(Driver *driver, bool suspended)
{
    Session *session = (Session *)driver;
    if (session->runner.active)
        runner_suspend(&session->runner, suspended);
}

static bool check_settings(const Session *session, Error *error)
{
    const Options *options = session->monitor.options;
    const Topology *topology = &session->monitor.topology;
    for (int i = 0; i < options->smt.count; i++)
        if (!placement_check(topology, options->smt.items[i], options->method, error))
            return false;
    for (int i = 0; i < options->max_freq_khz.count; i++)
        if (options->max_freq_khz.items[i] &&
            !machine_can_cap(options->max_freq_khz.items[i], error))
            return false;
    return options->method != SMT_HOTPLUG || machine_can_hotplug(topology, error);
}

/* Reads the runs of the recording, which must be of this job on this machine. */
static bool read_earlier_runs(Session *session, Error *error)
{
    const char *path = session->monitor.options->record_path;
    RunList *runs = &session->driver.snapshot->runs;
    MetricSet recorded = {0};
    struct stat status;
    char *runs_path = recording_path(path, PART_RUNS);
    run_list_free(runs);
    bool ok = stat(runs_path, &status) != 0 || !status.st_size ||
              runs_read(runs_path, runs, &recorded, error);
    free(runs_path);
    for (size_t i = 0; ok && i < runs->count; i++) {
        const Run *run = &runs->items[i];
        if (strcmp(run->command, session->workload.text) != 0)
            ok = error_set(error, "cannot resume %s: it is a recording of: %s", path, run->command);
        else if (strcmp(run->host, session->monitor.system.nodename) != 0)
            ok = error_set(error, "cannot resume %s: it was recorded on %s", path, run->host);
    }
    return ok;
}

static bool open_recording(Session *session, Error *error)
{
    Monitor *monitor = &session->monitor;
    if (monitor->options->existing != EXISTING_RESUME)
        return monitor_open_recording(monitor, error);
    /* Read twice: before the files are touched, and after a line that was cut off has gone. */
    if (!read_earlier_runs(session, error) || !monitor_open_recording(monitor, error) ||
        !read_earlier_runs(session, error))
        return false;
    const RunList *runs = &monitor->snapshot->runs;
    for (size_t i = 0; i < runs->count; i++) /* the samples may have been deleted */
        if (runs->items[i].number > monitor->last_run)
            monitor->last_run = runs->items[i].number;
    sweep_skip_done(&session->sweep, runs, suggest_resolved(&monitor->topology, (Setting){0}).smt);
    return true;
}

static bool choose_job(Session *session, Error *error)
{
    const Options *options = session->monitor.options;
    if (options->job_name) {
        session->first_job = bundled_job_find(options->job_name, error);
        if (!session->first_job)
            return false;
    } else if (!options->arguments[0]) {
        session->first_job = bundled_jobs;
    }
    session->next_job = session->first_job;
    if (!session_load_job(session, error))
        return false;
    session->command_text = must_strdup(session->workload.text);
    return true;
}

bool session_open(Session *session, const Options *options, Mode mode, Error *error)
{
    *session = (Session){
        .driver = {.tick = tick, .input = input, .command = session_command, .suspend = suspend},
        .runner = {.monitor = &session->monitor,
                   .fds = session->driver.fds,
                   .input_start = lseek(STDIN_FILENO, 0, SEEK_CUR)},
        .method_chosen = options->method_given,
    };
    for (int i = 0; i < DRIVER_FDS; i++)
        session->driver.fds[i].fd = -1;
    Monitor *monitor = &session->monitor;
    if (!monitor_open(monitor, options, mode, error))
        return false;
    session->driver.snapshot = monitor->snapshot;
    if (!check_settings(session, error) || !choose_job(session, error) ||
        !sweep_plan(&session->sweep, options, error) ||
        (is_headless(session) && !machine_claim_shared(error)) || !open_recording(session, error) ||
        !monitor_idle(monitor, error))
        return false;
    session->wanted = session->sweep.points[0].setting;
    if (mode == MODE_DEMO)
        demo_plan(session);

    session->measuring_idle = metric_present(monitor->snapshot->metrics, METRIC_WATTS);
    values_clear(&session->idle_total);
    if (session->measuring_idle)
        session->start_after = clock_seconds() + 0.5;
    monitor->snapshot->phase = PHASE_PREPARING;
    session_show_plan(session);
    return true;
}

bool session_end(Session *session, Error *error)
{
    runner_close(&session->runner);
    Machine *machine = session->machine;
    session->machine = NULL;
    return machine_close(machine, error);
}

bool session_close(Session *session, Error *error)
{
    sweep_free(&session->sweep);
    workload_free(&session->workload);
    free(session->command_text);
    return monitor_close(&session->monitor, error);
}
