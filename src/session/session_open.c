/* Sets a session up from the options, and takes it down. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "control/placement.h"
#include "model/quantity.h"
#include "record/paths.h"
#include "record/runs_reader.h"
#include "session/demo.h"
#include "session/session.h"
#include "session/suggest.h"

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
static bool read_earlier_runs(Session *session, Error *error)
{
    const char *path = session->monitor.options->record_path;
    RunList *runs = &session->driver.snapshot->runs;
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
        .driver = {.tick = session_tick,
                   .input = session_input,
                   .command = session_command,
                   .suspend = session_suspend},
        .runner = {.monitor = &session->monitor,
                   .fds = session->driver.fds,
                   .input_start = lseek(STDIN_FILENO, 0, SEEK_CUR)},
        .method_chosen = options->lists[DIMENSION_METHOD].given,
    };
    for (int i = 0; i < DRIVER_FDS; i++)
        session->driver.fds[i].fd = -1;
    Monitor *monitor = &session->monitor;
    if (!monitor_open(monitor, options, mode, error))
        return false;
    session->driver.snapshot = monitor->snapshot;
    if (!check_settings(session, error) || !choose_job(session, error) ||
        !sweep_plan(&session->sweep, options, error) ||
        (session_is_headless(session) && !machine_claim_shared(error)) ||
        !open_recording(session, error) || !monitor_idle(monitor, error))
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
