#include "session/session_open.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "analysis/same_study.h"
#include "base/memory.h"
#include "control/placement.h"
#include "model/goal.h"
#include "model/quantity.h"
#include "record/paths.h"
#include "record/runs_reader.h"
#include "session/demo.h"
#include "session/session_commands.h"
#include "session/suggest.h"
#include "session/sweep_plan.h"
#include "session/tune_plan.h"

static bool tick(Driver *driver, Error *error)
{
    Session *session = (Session *)driver;
    return runner_tick(&session->runner, error) && session_advance(session, error);
}

static bool input(Driver *driver, bool *changed, Error *error)
{
    Session *session = (Session *)driver;
    RunState before = session->runner.course.state;
    runner_input(&session->runner);
    if (session->runner.course.state == before)
        return true;
    *changed = true;
    return session_advance(session, error);
}

static bool command(Driver *driver, Command command, Error *error)
{
    session_obey((Session *)driver, command);
    return session_advance((Session *)driver, error);
}

static void suspend(Driver *driver, bool suspended)
{
    runner_suspend(&((Session *)driver)->runner, suspended);
}

static bool check_settings(const Session *session, Error *error)
{
    const Options *options = session->monitor.options;
    const Topology *topology = &session->monitor.topology;
    const ValueList *levels = &options->lists[DIMENSION_SMT],
                    *caps = &options->lists[DIMENSION_MAX_FREQ];
    for (int i = 0; i < caps->count; i++)
        if (caps->items[i] && !machine_can_cap(caps->items[i], error))
            return false;
    for (int i = 0; i < options->lists[DIMENSION_METHOD].count; i++) {
        SmtMethod method = options->lists[DIMENSION_METHOD].items[i];
        for (int level = 0; level < levels->count; level++)
            if (!placement_check(topology, levels->items[level], method, error))
                return false;
        if (method == SMT_HOTPLUG && !machine_can_hotplug(topology, error))
            return false;
    }
    return true;
}

/* Reads the runs of the recording, which must be of this job on this machine. */
/* Which CPUs another level would have by hotplug is not known until the machine is switched. */
static bool check_same_study(Session *session, const Run *earlier, Error *error)
{
    Monitor *monitor = &session->monitor;
    RunRow now;
    run_clear(&now);
    now.context.setting = earlier->context->setting;
    now.context.command = session->workload.text;
    bool needs_switch =
        now.context.setting.method == SMT_HOTPLUG &&
        now.context.setting.smt != suggest_resolved(&monitor->topology, (Setting){0}).smt;
    if (needs_switch ||
        !placement_choose(&monitor->topology, &now.context.setting, &monitor->job_cpus, error))
        monitor->job_cpus = (CpuSet){0};
    now.context.cpu_quota = monitor->options->watched ? NAN : monitor->quota.cpus;
    monitor_describe(monitor, &now);
    return same_study_check(earlier, &(Run){.flags = now.flags, .context = &now.context}, error);
}

static bool read_earlier_runs(Session *session, Error *error)
{
    const char *path = session->monitor.options->record_path;
    RunList *runs = &session->monitor.runs;
    MetricSet recorded = {0};
    struct stat status;
    char *runs_path = recording_path(path, PART_RUNS);
    int named_columns = dimension_count() + quantity_count();
    run_list_free(runs);
    bool ok = stat(runs_path, &status) != 0 || !status.st_size ||
              runs_read(runs_path, runs, &recorded, error);
    free(runs_path);
    if (ok && dimension_count() + quantity_count() > named_columns)
        return error_set(
            error, "cannot resume %s: it has a --param or --metric that is not given now", path);
    for (size_t i = 0; ok && i < runs->count; i++)
        ok = check_same_study(session, &runs->items[i], error) ||
             error_set(error, "cannot resume %s: %s", path, error->message);
    return ok;
}

static bool open_recording(Session *session, Plan *plan, Error *error)
{
    Monitor *monitor = &session->monitor;
    if (monitor->options->existing != EXISTING_RESUME)
        return monitor_open_recording(monitor, error);
    /* Read twice: before the files are touched, and after a line that was cut off has gone. */
    if (!read_earlier_runs(session, error) || !monitor_open_recording(monitor, error) ||
        !read_earlier_runs(session, error))
        return false;
    const RunList *runs = &monitor->runs;
    for (size_t i = 0; i < runs->count; i++) /* the samples may have been deleted */
        if (runs->items[i].number > monitor->last_run)
            monitor->last_run = runs->items[i].number;
    session->runs_seen = runs->count;
    monitor_show_runs(monitor);
    plan->resume(plan, runs, suggest_resolved(&monitor->topology, (Setting){0}).smt);
    return true;
}

static bool choose_job(Session *session, Error *error)
{
    const Options *options = session->monitor.options;
    if (options->watched) {
        if (!workload_of_process(&session->workload, options->watched, error))
            return false;
    } else if (options->job_name) {
        session->first_job = bundled_job_find(options->job_name, error);
        if (!session->first_job)
            return false;
    } else if (!options->arguments[0]) {
        session->first_job = bundled_jobs;
    }
    session->next_job = session->first_job;
    /* --prepare may be what builds the program. */
    if (!session_load_job(session, error) ||
        (!*options->prepare && !options->watched && !workload_check(&session->workload, error)))
        return false;
    session->command_text = must_strdup(session->workload.text);
    return true;
}

static Plan *first_search(Session *session, Error *error)
{
    const Monitor *monitor = &session->monitor;
    const Options *options = monitor->options;
    Aim aim;
    if (!aim_parse(&aim, options->goal, options->require, error))
        return NULL;
    if ((aim.goal == GOAL_LEAST_ENERGY || aim.goal == GOAL_BALANCED) &&
        !metric_present(&monitor->facts->metrics, METRIC_WATTS)) {
        error_format(error, false, "--goal %s needs a power sensor: see smtmon doctor",
                     options->goal);
        return NULL;
    }
    for (int dimension = 0; dimension < dimension_count(); dimension++)
        setting_set(&session->wanted, dimension, options->lists[dimension].items[0]);
    return tune_plan_open(options, &monitor->topology, &session->wanted);
}

/* Also sets `wanted`. NULL on failure. */
static Plan *first_plan(Session *session, Error *error)
{
    const Options *options = session->monitor.options;
    if (options->tune.wanted)
        return first_search(session, error);
    Plan *plan = sweep_plan_of_options(options, &session->wanted, error);
    if (!plan || session->mode != MODE_DEMO)
        return plan;
    plan->free(plan);
    return demo_plan(options, &session->monitor.topology, &session->wanted, 0);
}

bool session_open(Session *session, const Options *options, Mode mode, bool headless, Error *error)
{
    bool demo = mode == MODE_DEMO;
    *session = (Session){
        .driver = {.tick = tick, .input = input, .command = command, .suspend = suspend},
        .mode = mode,
        .after_plan = headless ? THEN_QUIT : THEN_WAIT,
        .method_chosen = options->lists[DIMENSION_METHOD].given,
    };
    if (demo)
        session->after_plan = THEN_DEMO_ROUND;
    for (int i = 0; i < DRIVER_FDS; i++)
        session->driver.fds[i].fd = -1;
    Monitor *monitor = &session->monitor;
    if (!monitor_open(monitor, options, mode, headless, error))
        return false;
    session->driver.snapshot = monitor->snapshot;
    session->driver.tasks = monitor->tasks;
    if (!server_open(&session->server, monitor, &session->driver.fds[FD_SERVER], error) ||
        !check_settings(session, error) || !choose_job(session, error))
        return false;
    Plan *plan = first_plan(session, error);
    bool ok =
        plan && (!headless || machine_claim_shared(error)) && open_recording(session, plan, error);
    session_set_plan(session, plan);
    return ok &&
           runner_open(&session->runner, monitor, &session->server, session->driver.fds,
                       demo ? DEMO_REST_S : 0, !headless || session_is_study(session), error) &&
           session_advance(session, error);
}

bool session_end(Session *session, Error *error)
{
    bool ok = runner_close(&session->runner, error);
    server_close(&session->server);
    return ok;
}

bool session_close(Session *session, Error *error)
{
    if (session->plan)
        session->plan->free(session->plan);
    workload_free(&session->workload);
    free(session->command_text);
    return monitor_close(&session->monitor, error);
}
