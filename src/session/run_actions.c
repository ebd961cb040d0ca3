#include "session/run_actions.h"

#include <signal.h>

#include "base/clock.h"
#include "control/placement.h"

static const double idle_power_s = 0.5;
/* Between tries of --ready; and without it, before the client starts. */
static const double probe_gap_s = 0.05, unprobed_start_s = 1;
/* How long --cleanup may still take once the user has asked to stop. */
static const double last_cleanup_s = 10;

typedef RunEvent Action(Runner *runner);

static RunEvent done_if(bool ok)
{
    return ok ? RUN_EVENT_DONE : RUN_EVENT_FAILED;
}

static RunEvent set_timer(Runner *runner, double when, RunEvent event)
{
    runner->timer = when;
    runner->timer_event = event;
    return RUN_EVENT_NONE;
}

static RunEvent start_idle_power(Runner *runner)
{
    return set_timer(runner, clock_seconds() + idle_power_s, RUN_EVENT_TIMER);
}

static RunEvent end_idle_power(Runner *runner)
{
    Monitor *monitor = runner->monitor;
    bool just_sampled = clock_seconds() - monitor->facts->last < idle_power_s / 10;
    if (just_sampled || monitor_tick(monitor, NAN, NAN, &runner->failure))
        monitor_note_idle_power(monitor);
    return RUN_EVENT_NONE;
}

static RunEvent let_screen_draw(Runner *runner)
{
    return set_timer(runner, clock_seconds(), RUN_EVENT_TIMER);
}

static bool apply_setting(Runner *runner, const Setting *setting, Error *error)
{
    int smt = setting->method == SMT_HOTPLUG ? setting->smt : 0;
    if (!runner->machine && (smt || setting->max_freq_khz)) {
        runner->machine = machine_open(&runner->monitor->topology, error);
        runner->monitor->snapshot->machine_changed = runner->machine;
        if (!runner->machine)
            return false;
    }
    return runner->machine ? machine_apply(runner->machine, smt, setting->max_freq_khz, error)
                           : machine_claim_shared(error);
}

static RunEvent switch_machine(Runner *runner)
{
    Monitor *monitor = runner->monitor;
    Setting *setting = &runner->planned.setting;
    return done_if(
        apply_setting(runner, setting, &runner->failure) &&
        placement_choose(&monitor->topology, setting, &monitor->job_cpus, &runner->failure));
}

static bool release_process(Runner *runner)
{
    runner->fds[FD_PROCESS] = (struct pollfd){runner->process.keeper_fd, POLLIN, 0};
    return job_release(&runner->process, &runner->failure);
}

void run_actions_close_process(Runner *runner)
{
    if (runner->process.keeper)
        job_close(&runner->process);
    runner->fds[FD_PROCESS] = (struct pollfd){.fd = -1};
}

static RunEvent start_hook(Runner *runner, const char *command)
{
    if (!*command)
        return RUN_EVENT_DONE;
    if (launch_hook(&runner->launch, command, &runner->process, &runner->failure) &&
        release_process(runner))
        return RUN_EVENT_NONE;
    run_actions_close_process(runner);
    return RUN_EVENT_FAILED;
}

static RunEvent prepare(Runner *runner)
{
    runner->launch.numbers.threads = runner->planned.setting.threads;
    runner->launch.numbers.cpus = cpuset_count(&runner->monitor->job_cpus);
    runner->launch.numbers.cores = runner->monitor->topology.core_count;
    return start_hook(runner, runner->monitor->options->prepare);
}

static RunEvent clean_up(Runner *runner)
{
    runner->stop_signal = SIGTERM;
    return start_hook(runner, runner->monitor->options->cleanup);
}

RunEvent run_actions_end_hook(Runner *runner, int exit_status)
{
    run_actions_close_process(runner);
    if (exit_status && !runner->course.failed) {
        const char *said = job_streams_last_line(&runner->streams);
        error_format(&runner->failure, false, "%s failed with exit status %d in run %d%s%s",
                     runner->course.state == RUN_CLEANING_UP ? "--cleanup" : "--prepare",
                     exit_status, runner->launch.numbers.run, *said ? ": " : "", said);
    }
    return done_if(!exit_status);
}

/* A job can run without regions: a low "ulimit -f" forbids their shared memory, for one.
 * Returns its descriptor, or -1. */
static int open_regions(Runner *runner)
{
    Error error;
    Monitor *monitor = runner->monitor;
    RegionEvents events = event_plan_for_regions(sampler_plan(monitor->sampler));
    monitor->snapshot->regions = monitor->regions = (RegionTable){0};
    region_probe_close(runner->regions);
    runner->regions = region_probe_open(&events, &error);
    if (!runner->regions)
        snapshot_notify(monitor->snapshot, "No regions: %s", error.message);
    return runner->regions ? region_probe_fd(runner->regions) : -1;
}

static bool has_server(const Runner *runner)
{
    return runner->server->monitor;
}

static RunEvent start_server(Runner *runner)
{
    const Options *options = runner->monitor->options;
    job_streams_begin_run(&runner->streams);
    if (!has_server(runner))
        return RUN_EVENT_DONE;
    if (!server_start(runner->server, &runner->launch, open_regions(runner), &runner->failure))
        return RUN_EVENT_FAILED;
    double wait_s = options->watched ? 0 : *options->server.ready ? probe_gap_s : unprobed_start_s;
    return set_timer(runner, clock_seconds() + wait_s, RUN_EVENT_TIMER);
}

static RunEvent probe_server(Runner *runner)
{
    if (!*runner->monitor->options->server.ready)
        return RUN_EVENT_DONE;
    if (server_probe(runner->server, &runner->launch, &runner->process, &runner->failure) &&
        release_process(runner))
        return set_timer(runner, runner->server->ready_by, RUN_EVENT_TIMER);
    return RUN_EVENT_FAILED;
}

RunEvent run_actions_end_probe(Runner *runner, int exit_status)
{
    run_actions_close_process(runner);
    return exit_status ? set_timer(runner, clock_seconds() + probe_gap_s, RUN_EVENT_TIMER)
                       : RUN_EVENT_DONE;
}

static RunEvent stop_server(Runner *runner)
{
    run_actions_close_process(runner); /* a try of --ready may be under way */
    return server_stop(runner->server) ? RUN_EVENT_NONE : RUN_EVENT_DONE;
}

/* It is ending anyway, and a database that is killed must recover. So this takes a second request.
 */
static RunEvent hurry_server(Runner *runner)
{
    return runner->stop_requests > 1 ? stop_server(runner) : RUN_EVENT_NONE;
}

static bool begin_measuring(Runner *runner, Error *error)
{
    Monitor *monitor = runner->monitor;
    const Job *job = &runner->process;
    Subject subject = {SUBJECT_JOB, job->pid, job->keeper, job->cgroup.fd,
                       .cpus = &monitor->job_cpus};
    if (has_server(runner))
        subject = server_begin_load(runner->server);
    runner->outcome = (JobOutcome){.is_trial = runner->planned.is_trial,
                                   .has_server = has_server(runner),
                                   .server_cpus = cpuset_count(&monitor->job_cpus),
                                   .client_cpus = cpuset_count(&runner->server->client_cpus)};
    bool ok = monitor_begin(monitor, &subject, &runner->planned.setting,
                            runner->launch.workload->text, runner->planned.flags, error);
    if (runner->planned.search.step)
        monitor->tally.run.context.search = planned_search_note(&runner->planned);
    return ok;
}

static bool end_job(Runner *runner, bool succeeded, Error *error)
{
    job_streams_end_job(&runner->streams, succeeded);
    run_actions_close_process(runner);
    return monitor_idle(runner->monitor, error);
}

static RunEvent start_job(Runner *runner)
{
    Error ignored;
    bool launched =
        has_server(runner)
            ? launch_client(&runner->launch, &runner->server->client_cpus, &runner->process,
                            &runner->failure)
            : launch_job(&runner->launch, open_regions(runner), &runner->process, &runner->failure);
    if (launched && begin_measuring(runner, &runner->failure) && release_process(runner))
        return RUN_EVENT_DONE;
    monitor_abandon(runner->monitor);
    end_job(runner, false, &ignored);
    return RUN_EVENT_FAILED;
}

/* When a limit of so many seconds from the job's start is reached. A limit of 0 never is. */
static double after_start(const Runner *runner, double seconds)
{
    return seconds != 0 ? runner->monitor->facts->began + seconds : INFINITY;
}

static void set_timer_if_sooner(Runner *runner, double when, RunEvent event)
{
    if (when < runner->timer)
        set_timer(runner, when, event);
}

static RunEvent set_time_limit(Runner *runner)
{
    const PlannedRun *planned = &runner->planned;
    runner->times_out_at = after_start(runner, runner->monitor->options->timeout_s);
    set_timer(runner, planned->deadline ? planned->deadline : INFINITY, RUN_EVENT_STOP);
    set_timer_if_sooner(runner, runner->times_out_at, RUN_EVENT_TIMEOUT);
    set_timer_if_sooner(runner, after_start(runner, planned->time_limit_s), RUN_EVENT_LIMIT);
    return RUN_EVENT_NONE;
}

static RunEvent stop_process(Runner *runner)
{
    if (!runner->outcome.stopped_at)
        runner->outcome.stopped_at = clock_seconds();
    job_stop(&runner->process, runner->stop_signal);
    return RUN_EVENT_NONE;
}

bool run_actions_sample_job(Runner *runner, Error *error)
{
    Monitor *monitor = runner->monitor;
    const JobResult *job = &runner->outcome.job;
    double progress_pct = runner->streams.progress.pct;
    if (runner->regions && isnan(progress_pct))
        progress_pct = region_probe_progress_pct(runner->regions);
    job_outcome_add_progress(&runner->outcome, progress_pct);
    if (runner->regions && (job->all_gone || !monitor->headless))
        region_probe_read(runner->regions, job->all_gone, &monitor->regions);
    double cpu_s =
        job->all_gone && !has_server(runner) ? job->usage.user_s + job->usage.sys_s : NAN;
    return monitor_tick(monitor, progress_pct, cpu_s, error);
}

static RunEvent await_leftovers(Runner *runner)
{
    runner->outcome.at_command_end = runner->monitor->tally;
    runner->outcome.server_usage = server_usage(runner->server);
    if (runner->outcome.job.all_gone)
        return RUN_EVENT_DONE;
    return set_timer(runner, runner->course.stopped_by ? INFINITY : runner->times_out_at,
                     RUN_EVENT_TIMEOUT);
}

/* Only a run that went well is expected to have printed them. */
static void take_figures(Runner *runner)
{
    Error why;
    JobOutcome *outcome = &runner->outcome;
    outcome->lacks_figure = !job_streams_take_figures(&runner->streams, outcome->figures, &why) &&
                            !outcome->stopped_by && !outcome->job.exit_status &&
                            !outcome->server_died;
    if (outcome->lacks_figure)
        snapshot_notify(runner->monitor->snapshot, "Run %d failed: %s", runner->launch.numbers.run,
                        why.message);
}

static RunEvent record(Runner *runner)
{
    const JobResult *job = &runner->outcome.job;
    runner->outcome.stopped_by = runner->course.stopped_by;
    runner->outcome.waited_for_input_s = job_input_waited_s(&runner->streams.input);
    take_figures(runner);
    bool ok = monitor_finish(runner->monitor, &runner->outcome, &runner->failure);
    if (*job->terminated && !runner->course.stopped_by)
        snapshot_notify(runner->monitor->snapshot, "Ended what the job left running: %s",
                        job->terminated);
    return done_if(end_job(runner, !job->exit_status, &runner->failure) && ok);
}

static RunEvent hurry_cleanup(Runner *runner)
{
    bool asked_before = isfinite(runner->timer);
    return asked_before ? stop_process(runner)
                        : set_timer(runner, clock_seconds() + last_cleanup_s, RUN_EVENT_TIMER);
}

static RunEvent rest(Runner *runner)
{
    return runner->rest_s > 0 ? set_timer(runner, clock_seconds() + runner->rest_s, RUN_EVENT_TIMER)
                              : RUN_EVENT_DONE;
}

static Action *const actions[RUN_ACTIONS] = {
    [RUN_DO_START_IDLE_POWER] = start_idle_power,
    [RUN_DO_END_IDLE_POWER] = end_idle_power,
    [RUN_DO_ANNOUNCE] = let_screen_draw,
    [RUN_DO_SWITCH_MACHINE] = switch_machine,
    [RUN_DO_PREPARE] = prepare,
    [RUN_DO_START_SERVER] = start_server,
    [RUN_DO_PROBE_SERVER] = probe_server,
    [RUN_DO_START_JOB] = start_job,
    [RUN_DO_SET_TIME_LIMIT] = set_time_limit,
    [RUN_DO_STOP_PROCESS] = stop_process,
    [RUN_DO_AWAIT_LEFTOVERS] = await_leftovers,
    [RUN_DO_RECORD] = record,
    [RUN_DO_STOP_SERVER] = stop_server,
    [RUN_DO_HURRY_SERVER] = hurry_server,
    [RUN_DO_CLEAN_UP] = clean_up,
    [RUN_DO_HURRY_CLEANUP] = hurry_cleanup,
    [RUN_DO_REST] = rest,
};

RunEvent run_actions_do(Runner *runner, RunAction action)
{
    return actions[action] ? actions[action](runner) : RUN_EVENT_NONE;
}
