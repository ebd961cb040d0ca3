/* Starts the job, and makes sure that nothing of it outlives the run or smtmon. */
#pragma once

#include <math.h>
#include <sys/resource.h>

#include "base/cpuset.h"
#include "base/error.h"
#include "control/job_cgroup.h"
#include "control/user.h"

typedef struct {
    char *const *argv;
    char *const *environment;   /* NAME=VALUE words to add */
    const CpuSet *cpus;         /* NULL for smtmon's own */
    int stdio[3];               /* descriptors for the job's 0, 1 and 2 */
    int progress_fd, marker_fd; /* may be -1 */
    Invoker user;
    struct rlimit open_files; /* as it was before smtmon raised its own */
    bool want_cgroup;
    bool hold_to_cpus; /* by a cpuset, if one can be had */
    /* It stays in smtmon's process group, so that the shell's job control applies to it. */
    bool shares_terminal;
    bool is_hook; /* what it leaves running is left alone, as a shell would */
    /* Above 0, the job is a server, which may take so long to end after SIGTERM. It may put itself
     * in the background, and its one result comes when all of it has gone. */
    double server_patience_s;
} JobRequest;

/* NAN when unknown. */
typedef struct {
    double user_s, sys_s, switches, faults;
    double peak_memory_bytes; /* of the largest process */
} JobUsage;

#define JOB_USAGE_UNKNOWN ((JobUsage){NAN, NAN, NAN, NAN, NAN})

typedef struct {
    int exit_status;                 /* of the command */
    double command_ended, all_ended; /* on clock_seconds */
    bool all_gone;                   /* otherwise another result follows when they are */
    bool suspended;                  /* at some time, by anyone */
    bool ended_as_told, killed;      /* job_stop ended it; SIGTERM was not enough */
    JobUsage usage;
    char terminated[96]; /* the names of leftovers that had to be told to end */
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
/* Sends all of the job `signal`, SIGINT or SIGTERM. After a while, or at the next call, SIGTERM
 * follows SIGINT, and SIGKILL follows SIGTERM. -SIGINT is a Ctrl-C, which a job that shares the
 * terminal has had already. */
void job_stop(const Job *job, int signal);
void job_suspend(const Job *job, bool suspended);
/* Once keeper_fd is readable. */
JobResult job_result(const Job *job);
/* Kills whatever is left, and waits until it has gone. */
void job_close(Job *job);
