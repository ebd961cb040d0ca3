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

static bool is_narrowed(const Monitor *monitor)
{
    for (int i = 0; i < monitor->topology.present_count; i++) {
        int number = monitor->topology.order[i];
        const Cpu *cpu = &monitor->topology.cpus[number];
        if (cpu->online && cpu->allowed && !cpuset_has(&monitor->job_cpus, number))
            return true;
    }
    return false;
}

bool launch_job(const Launch *launch, int marker_fd, Job *job, Error *error)
{
    JobRequest request = {.cpus = &launch->monitor->job_cpus,
                          .hold_to_cpus = is_narrowed(launch->monitor),
                          .marker_fd = marker_fd,
                          .want_cgroup = launch->monitor->facts->can_count_cgroups};
    return job_streams_for_job(launch->streams, launch->workload, &request, error) &&
           prepare(launch, launch->workload->words, &request, job, error);
}

/* Threads are chosen for the job, so a hook gets their count only as a number. */
bool launch_hook(const Launch *launch, const char *command, Job *hook, Error *error)
{
    Launch unchosen = *launch;
    unchosen.numbers.threads_chosen = false;
    JobRequest request = {.marker_fd = -1, .is_hook = true};
    job_streams_for_hook(launch->streams, &request);
    char *words[] = {(char *)"/bin/sh", (char *)"-c", (char *)command, NULL};
    return prepare(&unchosen, words, &request, hook, error);
}
