/* What a session does next: start a run, sample it, or rest. */
#include "session/session.h"

#include "base/clock.h"
#include "control/placement.h"
#include "session/demo.h"
#include "session/suggest.h"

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
    if (session->sweep.done == session->sweep.total && !session_is_headless(session)) {
        sweep_free(&session->sweep);
        if (session->run_queued)
            session_begin_sweep(session, &session->wanted, 1, 1);
        else if (snapshot->mode == MODE_DEMO)
            demo_plan(session);
        session->run_queued = false;
    }
    const Setting *setting = sweep_next(&session->sweep, &warmup);
    if (session->quitting || (!setting && session_is_headless(session))) {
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
    } else if (session_is_headless(session)) {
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

bool session_tick(Driver *driver, Error *error)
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

bool session_input(Driver *driver, bool *changed, Error *error)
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
    if (snapshot->run.flags & FLAG_FAILED && !session_is_headless(session))
        snapshot_notify(snapshot, "Run %d failed with exit status %d: see the job's output",
                        snapshot->run.number, snapshot->run.exit_status);
    if (snapshot->mode == MODE_DEMO)
        demo_rest(session);
    session_show_plan(session);
    driver->deadline = 0;
    return monitor_idle(&session->monitor, error);
}

void session_suspend(Driver *driver, bool suspended)
{
    Session *session = (Session *)driver;
    if (session->runner.active)
        runner_suspend(&session->runner, suspended);
}
