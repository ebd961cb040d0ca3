#include "session/runner.h"

#include <signal.h>

#include "base/clock.h"
#include "session/run_actions.h"

/* A timer belongs to the state that set it. */
static void dispatch(Runner *runner, RunEvent event)
{
    while (event != RUN_EVENT_NONE) {
        RunState before = runner->course.state;
        RunAction action = run_course_step(&runner->course, event);
        if (runner->course.state != before)
            runner->timer = INFINITY;
        event = run_actions_do(runner, action);
    }
}

bool runner_open(Runner *runner, Monitor *monitor, Server *server, struct pollfd *fds,
                 double rest_s, bool several_runs, Error *error)
{
    *runner = (Runner){
        .monitor = monitor, .server = server, .fds = fds, .rest_s = rest_s, .timer = INFINITY};
    if (!job_streams_open(&runner->streams, monitor, fds, several_runs, error) ||
        !monitor_idle(monitor, error))
        return false;
    if (metric_present(&monitor->facts->metrics, METRIC_WATTS))
        dispatch(runner, RUN_EVENT_MEASURE_IDLE);
    return true;
}

void runner_begin(Runner *runner, const PlannedRun *planned, const Workload *workload)
{
    runner->planned = *planned;
    runner->launch = (Launch){runner->monitor, &runner->streams, workload, &runner->planned.setting,
                              .numbers = {.threads_chosen = planned->setting.threads,
                                          .run = runner->monitor->last_run + 1}};
    runner->stop_signal = SIGTERM;
    runner->stop_requests = 0;
    dispatch(runner, RUN_EVENT_BEGIN);
}

double runner_arm(Runner *runner)
{
    runner->fds[FD_SAMPLER].fd = sampler_fd(runner->monitor->sampler);
    runner->fds[FD_SAMPLER].events = POLLIN;
    return fmin(runner->timer, runner->monitor->next_tick);
}

static void sample_or_fail(Runner *runner)
{
    if (!run_actions_sample_job(runner, &runner->failure) ||
        !job_streams_check_output(&runner->streams, &runner->failure))
        dispatch(runner, RUN_EVENT_FAILED);
}

static bool is_past_energy_limit(const Runner *runner)
{
    const PlannedRun *planned = &runner->planned;
    const RunRow *run = &runner->monitor->tally.run;
    double time_share = planned->time_limit_s ? run->elapsed_s / planned->time_limit_s : 0;
    return planned->joules_limit &&
           hypot(run->figures.total.of[METRIC_JOULES] / planned->joules_limit, time_share) >= 1;
}

bool runner_tick(Runner *runner, Error *error)
{
    double now = clock_seconds();
    job_streams_tick(&runner->streams);
    bool sample_due = now >= runner->monitor->next_tick;
    if (sample_due && run_state_is_measured(runner->course.state))
        sample_or_fail(runner);
    else if (sample_due && !monitor_tick(runner->monitor, NAN, NAN, error))
        return false;
    if (sample_due && runner->course.state == RUN_RUNNING && is_past_energy_limit(runner))
        dispatch(runner, RUN_EVENT_LIMIT);
    if (now >= runner->timer) {
        runner->timer = INFINITY;
        dispatch(runner, runner->timer_event);
    }
    return true;
}

/* The keeper reports the command's end and, if that left processes, their end too. */
static void take_report(Runner *runner)
{
    JobResult result = job_result(&runner->process);
    job_streams_drain(&runner->streams);
    if (!run_state_is_measured(runner->course.state)) {
        bool was_probe = runner->course.state == RUN_AWAITING_SERVER;
        dispatch(runner, was_probe ? run_actions_end_probe(runner, result.exit_status)
                                   : run_actions_end_hook(runner, result.exit_status));
        return;
    }
    runner->outcome.job = result;
    sample_or_fail(runner);
    dispatch(runner, RUN_EVENT_DONE);
}

/* The first failure of a run is the one to tell. */
static void take_server_end(Runner *runner)
{
    Error later;
    bool loaded = runner->monitor->last_run == runner->launch.numbers.run;
    job_streams_drain(&runner->streams);
    runner->outcome.server_died =
        !server_take_end(runner->server, loaded ? "while the client ran" : "before it was ready",
                         runner->course.failed ? &later : &runner->failure);
    dispatch(runner, runner->outcome.server_died ? RUN_EVENT_FAILED : RUN_EVENT_DONE);
}

void runner_input(Runner *runner)
{
    if (!job_streams_input(&runner->streams, &runner->failure))
        dispatch(runner, RUN_EVENT_FAILED);
    if (runner->course.state == RUN_RUNNING)
        job_outcome_add_progress(&runner->outcome, runner->streams.progress.pct);
    if (runner->fds[FD_SAMPLER].revents)
        sampler_drain(runner->monitor->sampler);
    if (runner->fds[FD_SERVER].revents)
        take_server_end(runner);
    if (runner->fds[FD_PROCESS].revents)
        take_report(runner);
}

void runner_stop(Runner *runner, int signal)
{
    runner->stop_signal = signal;
    runner->stop_requests++;
    dispatch(runner, RUN_EVENT_STOP);
}

/* The time for which smtmon held the job still counts towards no limit. */
static void postpone_limits(Runner *runner, double seconds)
{
    runner->timer += seconds;
    runner->times_out_at += seconds;
    runner->server->ready_by += seconds;
}

void runner_suspend(Runner *runner, bool suspended)
{
    if (suspended)
        runner->suspended_at = clock_seconds();
    else
        postpone_limits(runner, clock_seconds() - runner->suspended_at);
    if (runner->course.state == RUN_RUNNING || runner->course.state == RUN_LEFTOVERS)
        runner->monitor->tally.run.flags |= FLAG_SUSPENDED;
    if (runner->process.keeper)
        job_suspend(&runner->process, suspended);
}

bool runner_close(Runner *runner, Error *error)
{
    if (!runner->monitor)
        return true;
    run_actions_close_process(runner);
    server_stop(runner->server);
    job_streams_close(&runner->streams);
    region_probe_close(runner->regions);
    return machine_close(runner->machine, error);
}
