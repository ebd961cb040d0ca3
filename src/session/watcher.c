#include "session/watcher.h"

#include <unistd.h>

#include "probe/process_tree.h"

enum { FD_PROCESS, FD_SAMPLER };

static bool tick(Driver *driver, Error *error)
{
    Monitor *monitor = &((Watcher *)driver)->monitor;
    topology_online_set(&monitor->topology, &monitor->job_cpus);
    bool ok = monitor_tick(monitor, NAN, NAN, error);
    driver->deadline = monitor->next_tick;
    driver->fds[FD_SAMPLER].fd = sampler_fd(monitor->sampler);
    return ok;
}

static bool finish(Driver *driver, Error *error)
{
    Monitor *monitor = &((Watcher *)driver)->monitor;
    if (driver->fds[FD_PROCESS].fd >= 0)
        close(driver->fds[FD_PROCESS].fd);
    bool ok = !monitor->in_run || (tick(driver, error) && monitor_finish(monitor, NULL, error) &&
                                   monitor_idle(monitor, error));
    driver->snapshot->phase = PHASE_IDLE;
    driver->fds[FD_PROCESS].fd = driver->fds[FD_SAMPLER].fd = -1;
    return ok;
}

static bool input(Driver *driver, bool *changed, Error *error)
{
    Watcher *watcher = (Watcher *)driver;
    if (!driver->fds[FD_PROCESS].revents) {
        sampler_drain(watcher->monitor.sampler);
        return true;
    }
    *changed = true;
    driver->finished = watcher->monitor.headless;
    snapshot_notify(driver->snapshot, "%s has ended", watcher->title);
    return finish(driver, error);
}

static bool command(Driver *driver, Command command, Error *error)
{
    if (command.kind == COMMAND_TOGGLE_RECORDING)
        live_recording_toggle(&((Watcher *)driver)->monitor.recording, &(RunList){0});
    else if (command.kind != COMMAND_QUIT)
        snapshot_notify(driver->snapshot, "smtmon watch runs no job, and changes nothing");
    driver->finished |= command.kind == COMMAND_QUIT;
    return !driver->finished || finish(driver, error);
}

bool watcher_open(Watcher *watcher, const Options *options, bool headless, Error *error)
{
    *watcher = (Watcher){.driver = {.tick = tick, .input = input, .command = command},
                         .title = "the whole machine"};
    Driver *driver = &watcher->driver;
    Monitor *monitor = &watcher->monitor;
    for (int i = 0; i < DRIVER_FDS; i++)
        driver->fds[i] = (struct pollfd){-1, POLLIN, 0};
    pid_t pid = options->watched;
    if (pid) {
        driver->fds[FD_PROCESS].fd = process_open(pid, error);
        if (driver->fds[FD_PROCESS].fd < 0 || !workload_name_process(pid, watcher->title, error))
            return false;
    }
    if (!monitor_open(monitor, options, MODE_WATCH, headless, error) ||
        !monitor_open_recording(monitor, error))
        return false;
    Snapshot *snapshot = driver->snapshot = monitor->snapshot;
    driver->tasks = monitor->tasks;
    topology_online_set(&monitor->topology, &monitor->job_cpus);
    Setting setting = {.smt = monitor->topology.smt};
    snapshot->next = setting;
    snapshot->phase = PHASE_RUNNING;
    snapshot->next_job = watcher->title;
    Subject subject = {pid ? SUBJECT_PROCESS : SUBJECT_MACHINE, pid, pid, -1,
                       .cpus = &monitor->job_cpus};
    if (!monitor_begin(monitor, &subject, &setting, watcher->title, 0, error))
        return false;
    driver->fds[FD_SAMPLER].fd = sampler_fd(monitor->sampler);
    driver->deadline = monitor->next_tick;
    return true;
}
