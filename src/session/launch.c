#include "session/launch.h"

#include <stdlib.h>

static bool prepare(const Launch *launch, char *const *words, JobRequest *request, Job *job,
                    Error *error)
{
    char **argv = words_expand(words, launch->setting, launch->numbers.run);
    char **environment = job_environment(launch->workload->text, launch->numbers, invoker_getenv);
    request->argv = argv;
    request->environment = environment;
    request->user = launch->monitor->options->user;
    request->open_files = launch->monitor->open_files;
    bool ok = job_prepare(job, request, error);
    words_free(environment);
    words_free(argv);
    return ok;
}

static bool leaves_cpus_out(const Monitor *monitor)
{
    for (int i = 0; i < monitor->topology.present_count; i++) {
        int number = monitor->topology.order[i];
        const Cpu *cpu = &monitor->topology.cpus[number];
        if (cpu_is_usable(cpu) && !cpuset_has(&monitor->job_cpus, number))
            return true;
    }
    return false;
}

static JobRequest confined_and_counted(const Launch *launch, int marker_fd)
{
    return (JobRequest){.cpus = &launch->monitor->job_cpus,
                        .hold_to_cpus = launch->monitor->client || leaves_cpus_out(launch->monitor),
                        .marker_fd = marker_fd,
                        .want_cgroup = launch->monitor->facts->can_count_cgroups};
}

bool launch_job(const Launch *launch, int marker_fd, Job *job, Error *error)
{
    JobRequest request = confined_and_counted(launch, marker_fd);
    return job_streams_for_job(launch->streams, launch->workload, &request, error) &&
           prepare(launch, launch->workload->words, &request, job, error);
}

bool launch_server(const Launch *launch, int marker_fd, Job *server, Error *error)
{
    JobRequest request = confined_and_counted(launch, marker_fd);
    request.server_patience_s = launch->monitor->options->server.patience_s;
    job_streams_for_server(launch->streams, &request);
    return prepare(launch, launch->workload->words, &request, server, error);
}

/* The setting's threads are for the job. A hook or a client gets {threads} and SMTMON_THREADS, but
 * its own runtimes are not held to that count. */
static bool prepare_shell(const Launch *launch, const char *command, JobRequest *request,
                          Job *shell, Error *error)
{
    Launch for_shell = *launch;
    for_shell.numbers.threads_chosen = false;
    char *words[] = {(char *)"/bin/sh", (char *)"-c", (char *)command, NULL};
    return prepare(&for_shell, words, request, shell, error);
}

bool launch_hook(const Launch *launch, const char *command, Job *hook, Error *error)
{
    JobRequest request = {.marker_fd = -1, .is_hook = true};
    job_streams_for_hook(launch->streams, &request);
    return prepare_shell(launch, command, &request, hook, error);
}

bool launch_probe(const Launch *launch, int output_fd, Job *probe, Error *error)
{
    JobRequest request = {.stdio = {launch->streams->null_fd, output_fd, output_fd},
                          .progress_fd = -1,
                          .marker_fd = -1,
                          .is_hook = true};
    return prepare_shell(launch, launch->monitor->options->server.ready, &request, probe, error);
}

bool launch_client(const Launch *launch, const CpuSet *cpus, Job *client, Error *error)
{
    JobRequest request = {.cpus = cpuset_count(cpus) ? cpus : NULL, .marker_fd = -1};
    return job_streams_for_job(launch->streams, launch->workload, &request, error) &&
           prepare_shell(launch, launch->monitor->options->server.client, &request, client, error);
}
