#include "session/server.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "control/client_cores.h"
#include "probe/process_tree.h"

static bool may_hotplug(const Options *options)
{
    const ValueList *methods = &options->lists[DIMENSION_METHOD];
    for (int i = 0; i < methods->count; i++)
        if (methods->items[i] == SMT_HOTPLUG)
            return true;
    return false;
}

bool server_open(Server *server, Monitor *monitor, struct pollfd *fd, Error *error)
{
    const Options *options = monitor->options;
    if (!*options->server.client)
        return true;
    *server = (Server){monitor, fd, .probe_output_fd = -1};
    if (!client_cores_reserve(&monitor->topology, options->server.client_cpus, may_hotplug(options),
                              &server->client_cpus, error))
        return false;
    monitor_note_client(monitor, &server->client_cpus);
    if (options->watched)
        server->running = confinement_open(options->watched, error);
    return server->running || !options->watched;
}

static bool confine_running(Server *server, Error *error)
{
    *server->fd =
        (struct pollfd){process_open(server->monitor->options->watched, error), POLLIN, 0};
    return server->fd->fd >= 0 &&
           confinement_apply(server->running, &server->monitor->job_cpus, error);
}

bool server_start(Server *server, const Launch *launch, int marker_fd, Error *error)
{
    server->ready_by = clock_seconds() + server->monitor->options->server.patience_s;
    file_close(&server->probe_output_fd);
    server->in_use = server->running || launch_server(launch, marker_fd, &server->job, error);
    if (server->running)
        return confine_running(server, error);
    if (server->in_use)
        *server->fd = (struct pollfd){server->job.keeper_fd, POLLIN, 0};
    return server->in_use && job_release(&server->job, error);
}

static bool give_up(const Server *server, Error *error)
{
    char said[200];
    off_t size = lseek(server->probe_output_fd, 0, SEEK_END), most = sizeof said - 1;
    ssize_t length =
        pread(server->probe_output_fd, said, (size_t)most, size > most ? size - most : 0);
    while (length > 0 && said[length - 1] == '\n')
        length--;
    said[length > 0 ? length : 0] = '\0';
    const char *last_line = strrchr(said, '\n');
    return error_set(error,
                     "the server was not ready after %g s (--server-timeout allows more)%s%s",
                     server->monitor->options->server.patience_s, *said ? "; --ready said: " : "",
                     last_line ? last_line + 1 : said);
}

bool server_probe(Server *server, const Launch *launch, Job *probe, Error *error)
{
    if (clock_seconds() >= server->ready_by)
        return give_up(server, error);
    if (server->probe_output_fd < 0)
        server->probe_output_fd = memfd_create("ready", MFD_CLOEXEC);
    return launch_probe(launch, server->probe_output_fd, probe, error);
}

static pid_t root_of(const Server *server)
{
    return server->running ? server->monitor->options->watched : server->job.keeper;
}

static JobUsage usage_so_far(const Server *server)
{
    JobUsage usage = JOB_USAGE_UNKNOWN;
    job_cgroup_cpu_time(&server->job.cgroup, &usage.user_s, &usage.sys_s);
    if (isnan(usage.user_s)) {
        ProcessTree tree = {.root = root_of(server)};
        process_tree_update(&tree);
        process_tree_cpu_times(&tree, &usage.user_s, &usage.sys_s);
        process_tree_free(&tree);
    }
    return usage;
}

Subject server_begin_load(Server *server)
{
    server->usage_before = usage_so_far(server);
    pid_t root = root_of(server);
    return (Subject){SUBJECT_PROCESS,
                     server->running ? root : server->job.pid,
                     root,
                     server->running ? -1 : server->job.cgroup.fd,
                     &server->monitor->job_cpus,
                     &server->client_cpus};
}

JobUsage server_usage(const Server *server)
{
    if (!server->in_use)
        return JOB_USAGE_UNKNOWN;
    JobUsage usage = usage_so_far(server);
    usage.user_s = fmax(usage.user_s - server->usage_before.user_s, 0);
    usage.sys_s = fmax(usage.sys_s - server->usage_before.sys_s, 0);
    return usage;
}

static void let_go(Server *server)
{
    if (server->running) {
        confinement_lift(server->running);
        file_close(&server->fd->fd);
    } else {
        job_close(&server->job);
        server->fd->fd = -1;
    }
    server->in_use = false;
}

bool server_stop(Server *server)
{
    if (server->in_use && server->running)
        let_go(server);
    if (server->in_use)
        job_stop(&server->job, SIGTERM);
    return server->in_use;
}

bool server_take_end(Server *server, const char *when, Error *error)
{
    JobResult result = server->running ? (JobResult){0} : job_result(&server->job);
    let_go(server);
    if (server->running)
        return error_set(error, "the server ended %s", when);
    if (!result.ended_as_told && result.exit_status > 128)
        return error_set(error, "the server died %s: %s", when,
                         strsignal(result.exit_status - 128));
    if (!result.ended_as_told)
        return error_set(error, "the server exited with status %d %s", result.exit_status, when);
    return !result.killed || error_set(error,
                                       "the server did not end within %g s of SIGTERM, and was "
                                       "killed (--server-timeout allows more)",
                                       server->monitor->options->server.patience_s);
}

void server_close(Server *server)
{
    if (!server->monitor)
        return;
    if (server->in_use)
        let_go(server);
    confinement_close(server->running);
    file_close(&server->probe_output_fd);
    server->monitor = NULL;
}
