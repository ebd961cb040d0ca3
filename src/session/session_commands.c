#include "session/session_commands.h"

#include <signal.h>
#include <stdlib.h>

#include "control/placement.h"
#include "session/suggest.h"
#include "session/sweep_plan.h"
#include "session/tune_plan.h"

enum { SWEEP_REPEATS = 3 };

static bool is_busy(const Session *session)
{
    return session->plan || session->runner.course.state != RUN_IDLE;
}

static void stop(Session *session, int signal)
{
    if (session->after_plan == THEN_RUN_ONCE)
        session->after_plan = session->mode == MODE_DEMO ? THEN_DEMO_ROUND : THEN_WAIT;
    session_set_plan(session, NULL);
    runner_stop(&session->runner, signal);
}

static void queue_run(Session *session)
{
    session->after_plan = THEN_RUN_ONCE;
    if (is_busy(session))
        snapshot_notify(session->driver.snapshot, "The next run starts after this %s",
                        session_is_study(session) ? "sweep" : "one");
}

static void announce_next(Session *session)
{
    char text[96];
    Setting next = session_next_setting(session);
    snapshot_notify(session->driver.snapshot, "Next run: %s%s",
                    setting_describe(&next, text, sizeof text),
                    next.method == SMT_HOTPLUG ? ", on the whole machine" : "");
}

static void set_smt(Session *session, int smt)
{
    Snapshot *snapshot = session->driver.snapshot;
    const Topology *topology = &session->monitor.topology;
    Error refusal;
    bool ask = !session->method_chosen && session->mode == MODE_JOB &&
               placement_check(topology, 2, SMT_HOTPLUG, &refusal) &&
               machine_can_hotplug(topology, &refusal);
    if (!placement_check(topology, smt, ask ? SMT_HOTPLUG : session->wanted.method, &refusal)) {
        snapshot_notify(snapshot, "%s", refusal.message);
    } else if (ask) {
        session->smt_asked = smt;
    } else {
        session->wanted.smt = smt;
        announce_next(session);
    }
}

static void choose_method(Session *session, int method)
{
    int smt = session->smt_asked;
    session->smt_asked = 0;
    if (smt && method >= 0) {
        session->method_chosen = true;
        session->wanted.method = (SmtMethod)method;
        set_smt(session, smt);
    }
}

/* When the count is one for each hardware thread again, it goes back to following the SMT level. */
static void add_threads(Session *session, int more)
{
    Setting *wanted = &session->wanted;
    int threads = session_next_setting(session).threads + more;
    threads = threads < 1 ? 1 : threads > THREADS_LIMIT ? THREADS_LIMIT : threads;
    wanted->threads = 0;
    if (threads != suggest_resolved(&session->monitor.topology, *wanted).threads)
        wanted->threads = threads;
    announce_next(session);
}

static void next_job(Session *session)
{
    Snapshot *snapshot = session->driver.snapshot;
    if (session->server.monitor) {
        snapshot_notify(snapshot, "The job cannot change, since --client is for this server");
        return;
    }
    if (session_is_study(session)) {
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

static Plan *suggested_sweep(const Session *session)
{
    Setting settings[SUGGESTIONS_MAX];
    int count = suggest_settings(&session->monitor.topology, &session->wanted, true, settings);
    return sweep_plan_of_settings(settings, count, SWEEP_REPEATS);
}

static void start_study(Session *session, bool tune)
{
    const Monitor *monitor = &session->monitor;
    if (session_is_study(session))
        snapshot_notify(session->driver.snapshot, "A sweep is under way: stop it first");
    else if (tune)
        session_set_plan(session,
                         tune_plan_open(monitor->options, &monitor->topology, &session->wanted));
    else
        session_set_plan(session, suggested_sweep(session));
}

void session_obey(Session *session, Command command)
{
    Snapshot *snapshot = session->driver.snapshot;
    if (session->after_plan == THEN_QUIT && command.kind != COMMAND_QUIT)
        return;
    snapshot->notice[0] = '\0';
    switch (command.kind) {
    case COMMAND_QUIT:
        session->after_plan = THEN_QUIT;
        stop(session, abs(command.value) == SIGINT ? command.value : SIGTERM);
        break;
    case COMMAND_STOP:
        if (!is_busy(session))
            snapshot_notify(snapshot, "No job is running");
        stop(session, SIGTERM);
        break;
    case COMMAND_RUN:
        queue_run(session);
        break;
    case COMMAND_SWEEP:
    case COMMAND_TUNE:
        start_study(session, command.kind == COMMAND_TUNE);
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
        live_recording_toggle(&session->monitor.recording, &session->monitor.runs);
        break;
    case COMMAND_SAVE_REPORT:
        live_recording_save_report(&session->monitor.recording, &session->monitor.runs);
        break;
    default:
        break;
    }
}
