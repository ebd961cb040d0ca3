#include "session/session.h"

#include "base/clock.h"
#include "session/demo.h"
#include "session/run_notice.h"
#include "session/suggest.h"
#include "session/sweep_plan.h"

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

/* A plan's progress may be costly to work out, so it is not asked for at each tick. */
static void show_plan_progress(Session *session)
{
    PlanProgress progress =
        session->plan ? session->plan->progress(session->plan) : (PlanProgress){0};
    bool study = progress.total > 1;
    session->last_result_at = clock_seconds();
    session->plan_ends_at = study ? session->last_result_at + progress.seconds_left : NAN;
    session->driver.snapshot->sweep.done = study ? progress.done : 0;
    session->driver.snapshot->sweep.total = study ? progress.total : 0;
}

void session_set_plan(Session *session, Plan *plan)
{
    if (session->plan)
        session->plan->free(session->plan);
    session->plan = plan;
    session->plan_awaits_run = false;
    Snapshot *snapshot = session->driver.snapshot;
    snapshot->tuning = plan ? plan->board : NULL;
    if (session_is_study(session) && session->mode != MODE_DEMO)
        plan->describe(plan, snapshot->notice, sizeof snapshot->notice);
    show_plan_progress(session);
}

bool session_is_study(const Session *session)
{
    return session->plan && session->plan->progress(session->plan).total > 1;
}

Setting session_next_setting(const Session *session)
{
    Setting next = session->wanted;
    if (session->smt_asked)
        next.smt = session->smt_asked;
    return suggest_resolved(&session->monitor.topology, next);
}

static void take_result(Session *session)
{
    Monitor *monitor = &session->monitor;
    const Run *run = &monitor->runs.items[monitor->runs.count - 1];
    if (session->plan_awaits_run)
        session->plan->finished(session->plan, run, clock_seconds() - session->last_result_at);
    session->plan_awaits_run = false;
    show_plan_progress(session);
    run_notice(monitor->snapshot, run, monitor->headless);
    if (session->mode == MODE_DEMO && monitor->runs.count > DEMO_RUNS_KEPT)
        run_list_drop_oldest(&monitor->runs);
    monitor_show_runs(monitor);
    session->runs_seen = monitor->runs.count;
}

/* A failure ends a headless session. On the screen it only ends the plan. */
static bool survive_failure(Session *session, const Error *failure, Error *error)
{
    *error = *failure;
    if (session->monitor.headless)
        return false;
    snapshot_notify(session->driver.snapshot, "%s", failure->message);
    session_set_plan(session, NULL);
    return true;
}

static Plan *following_plan(Session *session)
{
    const Options *options = session->monitor.options;
    if (session->after_plan == THEN_RUN_ONCE) {
        session->after_plan = session->mode == MODE_DEMO ? THEN_DEMO_ROUND : THEN_WAIT;
        return sweep_plan_of_settings(&session->wanted, 1, 1);
    }
    if (session->after_plan != THEN_DEMO_ROUND)
        return NULL;
    session->next_job = demo_next_job(options, session->next_job);
    return demo_plan(options, &session->monitor.topology, &session->wanted, ++session->demo_round);
}

/* Says why a search ended, and makes its winner the setting of the user's next run. */
static void end_search(Session *session)
{
    snapshot_notify(session->driver.snapshot, "%s", session->plan->ending);
    if (session->mode == MODE_JOB)
        session->wanted = session->plan->leader;
}

static bool choose_run(Session *session, PlannedRun *planned)
{
    if (session->plan && session->plan->next(session->plan, planned))
        return true;
    if (session->plan && session->plan->board)
        end_search(session);
    if (session->after_plan == THEN_QUIT) {
        session->driver.finished = true;
        return false;
    }
    session_set_plan(session, following_plan(session));
    return session->plan && session->plan->next(session->plan, planned);
}

static bool begin_next_run(Session *session, Error *error)
{
    Snapshot *snapshot = session->driver.snapshot;
    PlannedRun planned = {0};
    if (!choose_run(session, &planned)) {
        machine_release_shared();
        return true;
    }
    if (!session_load_job(session, error))
        return survive_failure(session, error, error);
    if (session->mode == MODE_DEMO) {
        demo_caption(snapshot->caption, sizeof snapshot->caption, &session->workload,
                     &session->monitor.topology, &planned.setting);
        snapshot->notice[0] = '\0';
    }
    session->plan_awaits_run = true;
    runner_begin(&session->runner, &planned, &session->workload);
    return true;
}

static Phase phase_of(RunState state)
{
    if (run_state_is_measured(state))
        return PHASE_RUNNING;
    return state == RUN_IDLE || state == RUN_RESTING ? PHASE_IDLE : PHASE_PREPARING;
}

static void show_state(const Session *session)
{
    Snapshot *snapshot = session->driver.snapshot;
    double left_s = session->plan_ends_at - clock_seconds();
    snapshot->phase = phase_of(session->runner.course.state);
    snapshot->sweep.seconds_left = left_s < 0 ? 0 : left_s;
    snapshot->asking_method = session->smt_asked;
    snapshot->next_job = session->next_job ? session->next_job->name : session->command_text;
    if (!session->monitor.headless)
        snapshot->next = session_next_setting(session);
}

bool session_advance(Session *session, Error *error)
{
    Runner *runner = &session->runner;
    RunState state = runner->course.state;
    if (session->monitor.runs.count > session->runs_seen)
        take_result(session);
    if (runner->course.failed && (state == RUN_IDLE || state == RUN_RESTING)) {
        runner->course.failed = false;
        if (!survive_failure(session, &runner->failure, error))
            return false;
    }
    if (state == RUN_IDLE && !begin_next_run(session, error))
        return false;
    show_state(session);
    session->driver.deadline = runner_arm(runner);
    return true;
}
