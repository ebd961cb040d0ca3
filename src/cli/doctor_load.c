#include "cli/doctor_load.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "analysis/tally.h"
#include "base/clock.h"
#include "base/install.h"
#include "base/memory.h"
#include "base/text.h"
#include "control/job.h"

static const double tick_s = 0.1;

static bool prepare(Job *job, const Monitor *monitor, const Load *load, Error *error)
{
    char *program = install_find("smtmon-workload", error), threads[16], instructions[32];
    if (!program)
        return false;
    int null_fd = open("/dev/null", O_RDWR | O_CLOEXEC);
    JobRequest request = {
        .argv = (char **)(const char *[]){program, "count-loop", "-j", threads, "--instructions",
                                          instructions, NULL},
        .environment = (char *[]){NULL},
        .cpus = load->cpus,
        .stdio = {null_fd, null_fd, STDERR_FILENO},
        .progress_fd = -1,
        .marker_fd = -1,
        .user = monitor->options->user,
        .open_files = monitor->open_files,
        .want_cgroup = monitor->facts->can_count_cgroups,
    };
    text_format(threads, sizeof threads, "%d", cpuset_count(load->cpus));
    text_format(instructions, sizeof instructions, "%.0f", load->instructions);
    bool ok = job_prepare(job, &request, error);
    close(null_fd);
    free(program);
    return ok;
}

/* Returns whether the job has ended. */
static bool wait_for_tick(Sampler *sampler, int keeper_fd)
{
    double deadline = sampler_facts(sampler)->last + tick_s;
    for (double left; (left = deadline - clock_seconds()) > 0;) {
        struct pollfd fds[] = {{keeper_fd, POLLIN, 0}, {sampler_fd(sampler), POLLIN, 0}};
        ppoll(fds, COUNT_OF(fds), &(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
        if (fds[0].revents)
            return true;
        sampler_drain(sampler);
    }
    return false;
}

static bool measure(Monitor *monitor, const Load *load, int keeper_fd, Values *total, Error *error)
{
    Sample sample = monitor->sample;
    TallyWeights weights = {0};
    values_clear(total);
    for (bool ended = false; !ended;) {
        ended = wait_for_tick(monitor->sampler, keeper_fd);
        if (!sampler_take(monitor->sampler, &sample, NAN, error))
            return false;
        if (sample.time_s > load->settle_s)
            tally_add(total, &weights, &sample.total, sample.interval_s, &monitor->facts->metrics);
        ended |= load->stop_after_s && sample.time_s >= load->stop_after_s;
    }
    return true;
}

bool doctor_run_load(Monitor *monitor, const Load *load, LoadResult *result, Error *error)
{
    Sampler *sampler = monitor->sampler;
    if (!load->cpus) {
        sampler_attach(sampler, &(Subject){SUBJECT_NONE, .cgroup_fd = -1});
        return sampler_start(sampler, error) && measure(monitor, load, -1, &result->total, error);
    }
    Job job;
    if (!prepare(&job, monitor, load, error))
        return false;
    sampler_attach(sampler,
                   &(Subject){SUBJECT_JOB, job.pid, job.keeper, job.cgroup.fd, .cpus = load->cpus});
    bool ok = sampler_start(sampler, error) && job_release(&job, error) &&
              measure(monitor, load, job.keeper_fd, &result->total, error);
    if (ok && load->stop_after_s) {
        job_stop(&job, SIGTERM);
    } else if (ok) {
        JobResult end = job_result(&job);
        result->cpu_s = end.usage.user_s + end.usage.sys_s;
        ok = end.exit_status == 0 || error_set(error, "the count-loop job did not finish");
    }
    job_close(&job);
    return ok;
}
