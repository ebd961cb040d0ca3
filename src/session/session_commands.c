/* What the keys do to a session. */
#include "control/placement.h"
#include "session/session.h"
#include "session/suggest.h"

enum { SWEEP_REPEATS = 3 };

static void stop(Session *session)
{
    sweep_free(&session->sweep);
    session->run_queued = false;
    if (session->runner.active)
        runner_stop(&session->runner);
}

static void announce_next(Session *session)
{
    char text[96];
    Snapshot *snapshot = session->driver.snapshot;
    session_show_plan(session);
    snapshot_notify(snapshot, "Next run: %s%s",
                    setting_describe(&snapshot->next, text, sizeof text),
                    snapshot->next.method == SMT_HOTPLUG ? ", on the whole machine" : "");
}

static void set_smt(Session *session, int smt)
{
    Snapshot *snapshot = session->driver.snapshot;
    Error refusal;
    bool ask = !session->method_chosen && snapshot->mode == MODE_JOB &&
               placement_check(snapshot->topology, 2, SMT_HOTPLUG, &refusal) &&
               machine_can_hotplug(snapshot->topology, &refusal);
    if (!placement_check(snapshot->topology, smt, ask ? SMT_HOTPLUG : session->wanted.method,
                         &refusal)) {
        snapshot_notify(snapshot, "%s", refusal.message);
    } else if (ask) {
        snapshot->asking_method = true;
        session->smt_asked = smt;
    } else {
        session->wanted.smt = smt;
        announce_next(session);
    }
}

static void choose_method(Session *session, int method)
{
    Snapshot *snapshot = session->driver.snapshot;
    if (snapshot->asking_method && method >= 0) {
        snapshot->asking_method = false;
        session->method_chosen = true;
        session->wanted.method = (SmtMethod)method;
        set_smt(session, session->smt_asked);
    }
    snapshot->asking_method = false;
}

/* Back at one for each hardware thread, the count follows the SMT level again. */
static void add_threads(Session *session, int more)
{
    Setting *wanted = &session->wanted;
    int threads = session->driver.snapshot->next.threads + more;
    threads = threads < 1 ? 1 : threads > THREADS_LIMIT ? THREADS_LIMIT : threads;
    wanted->threads = 0;
    if (threads != suggest_resolved(&session->monitor.topology, *wanted).threads)
        wanted->threads = threads;
    announce_next(session);
}

static void next_job(Session *session)
{
    Snapshot *snapshot = session->driver.snapshot;
    if (session->sweep.total > 1) {
        snapshot_notify(snapshot, "The job cannot change during a sweep: stop it first");
        return;
    }
    const BundledJob *job = session->next_job ? session->next_job + 1 : bundled_jobs;
    if (!job->name)
        job = session->first_job ? bundled_jobs : NULL; /* which is the user's command */
    session->next_job = job;
    snapshot_notify(snapshot, "Next job: %s: %s", job ? job->name : "your command",
                    job ? job->lesson : session->command_text);
}

static void sweep(Session *session)
{
    Snapshot *snapshot = session->driver.snapshot;
    if (session->sweep.total > 1) {
        snapshot_notify(snapshot, "A sweep is under way: stop it first");
        return;
    }
    Setting settings[SUGGESTIONS_MAX];
    int count = suggest_settings(snapshot->topology, &session->wanted, true, settings);
    session_begin_sweep(session, settings, count, SWEEP_REPEATS);
    snapshot_notify(snapshot, "Sweep of %d setting%s, %d runs each", count, count > 1 ? "s" : "",
                    SWEEP_REPEATS);
}

bool session_command(Driver *driver, Command command, Error *error)
{
    (void)error;
    Session *session = (Session *)driver;
    Snapshot *snapshot = driver->snapshot;
    snapshot->notice[0] = '\0';
    switch (command.kind) {
    case COMMAND_QUIT:
        session->quitting = true;
        stop(session);
        break;
    case COMMAND_STOP:
        if (!session->runner.active && !session->sweep.total)
            snapshot_notify(snapshot, "No job is running");
        stop(session);
        break;
    case COMMAND_RUN:
        session->run_queued = true;
        if (session->runner.active || session->sweep.total)
            snapshot_notify(snapshot, "The next run starts after this %s",
                            session->sweep.total > 1 ? "sweep" : "one");
        break;
    case COMMAND_SWEEP:
        sweep(session);
        break;
    case COMMAND_SET_SMT:
        set_smt(session, command.value);
        break;
    case COMMAND_CHOOSE_METHOD:
        choose_method(session, command.value);
        break;
    case COMMAND_ADD_THREADS:
        add_threads(session, command.value);
        break;
    case COMMAND_NEXT_PIN:
        session->wanted.pin = (session->wanted.pin + 1) % PIN_POLICIES;
        announce_next(session);
        break;
    case COMMAND_NEXT_JOB:
        next_job(session);
        break;
    case COMMAND_TOGGLE_RECORDING:
        monitor_toggle_recording(&session->monitor);
        break;
    default:
        break;
    }
    session_show_plan(session);
    if (!session->runner.active)
        driver->deadline = 0;
    return true;
}
