#include "control/job.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "control/keeper.h"
#include "probe/process_tree.h"

bool job_prepare(Job *job, const JobRequest *request, Error *error)
{
    int channel[2], gate[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) != 0)
        return error_errno(error, "cannot start the job");
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, gate) != 0) {
        close(channel[0]);
        close(channel[1]);
        return error_errno(error, "cannot start the job");
    }
    *job = (Job){.keeper_fd = channel[0], .gate_fd = gate[0], .cgroup.fd = -1};
    job->cgroup =
        job_cgroup_create(request->want_cgroup, request->hold_to_cpus ? request->cpus : NULL);
    job->keeper = fork();
    if (job->keeper == 0) {
        close(channel[0]);
        close(gate[0]);
        keeper_run(request, &job->cgroup, channel[1], gate[1]);
    }
    close(channel[1]);
    close(gate[1]);
    bool joined;
    if (recv(job->keeper_fd, &job->pid, sizeof job->pid, 0) != sizeof job->pid ||
        recv(job->gate_fd, &joined, 1, 0) != 1) {
        job_close(job);
        return error_set(error, "cannot start the job: no new process could be made");
    }
    if (!joined)
        file_close(&job->cgroup.fd);
    return true;
}

bool job_release(Job *job, Error *error)
{
    send(job->gate_fd, "", 1, MSG_NOSIGNAL);
    return recv(job->gate_fd, error, sizeof *error, 0) <= 0; /* a good exec closes the gate */
}

void job_stop(const Job *job, int signal)
{
    send(job->keeper_fd, &signal, sizeof signal, MSG_NOSIGNAL | MSG_DONTWAIT);
}

void job_suspend(const Job *job, bool suspended)
{
    process_signal_descendants(job->keeper, suspended ? SIGSTOP : SIGCONT);
}

JobResult job_result(const Job *job)
{
    JobResult result;
    ssize_t size = recv(job->keeper_fd, &result, sizeof result, 0);
    if (size < 0 && errno == ECONNRESET) /* the keeper left a stop order unread */
        size = recv(job->keeper_fd, &result, sizeof result, 0);
    if (size == sizeof result)
        return result;
    /* Someone killed the keeper, and the job's first process went with it. */
    kill(-job->pid, SIGKILL);
    double now = clock_seconds();
    return (JobResult){.exit_status = 128 + SIGKILL,
                       .command_ended = now,
                       .all_ended = now,
                       .all_gone = true,
                       .usage = JOB_USAGE_UNKNOWN};
}

void job_close(Job *job)
{
    close(job->gate_fd);
    close(job->keeper_fd);
    if (job->keeper > 0)
        waitpid(job->keeper, NULL, 0);
    job_cgroup_close(&job->cgroup);
    *job = (Job){0};
}
