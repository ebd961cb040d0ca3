/* Starts the job, and makes sure that nothing of it outlives the run or smtmon. */
#pragma once

#include <sys/resource.h>

#include "base/cpuset.h"
#include "base/error.h"
#include "control/job_cgroup.h"
#include "control/user.h"

typedef struct {
    char *const *argv;
    int threads;
    const CpuSet *cpus;
    int stdio[3];               /* descriptors for the job's 0, 1 and 2 */
    int progress_fd, marker_fd; /* the second may be -1 */
    Invoker user;
    struct rlimit open_files; /* as it was before smtmon raised its own */
    bool want_cgroup;
} JobRequest;

typedef struct {
    int exit_status;
    double ended; /* on clock_seconds */
    struct rusage usage;
    bool suspended; /* at some time, by anyone */
    bool lost;      /* the keeper was killed, so `usage` is unknown */
} JobResult;

typedef struct {
    pid_t pid, keeper;
    int keeper_fd; /* readable when the job has ended */
    int gate_fd;
    JobCgroup cgroup;
} Job;

/* Leaves the job waiting just before its exec, so that counters can be opened on it. */
bool job_prepare(Job *job, const JobRequest *request, Error *error);
/* Fails if the command cannot be run. */
bool job_release(Job *job, Error *error);
/* SIGTERM to all of it, and SIGKILL a moment later or at the second call. */
void job_stop(const Job *job);
void job_suspend(const Job *job, bool suspended);
/* Once keeper_fd is readable. */
JobResult job_result(const Job *job);
/* Kills whatever is left, and waits until it has gone. */
void job_close(Job *job);
