/* The cgroups of one run, below smtmon's own, so that every limit on smtmon still holds.
 * Counting a cgroup costs the job nothing when it forks; counting its threads copies every CPU's
 * events each time. A cpuset holds the job to its CPUs, which an affinity mask does not. */
#pragma once

#include "base/cpuset.h"

typedef struct {
    char *path; /* NULL without a cgroup */
    int fd;
    char *cpuset_path; /* NULL unless cpusets are in a hierarchy of version 1 */
} JobCgroup;

/* Makes what the kernel and smtmon's rights allow, which may be nothing. `cpus` may be NULL. */
JobCgroup job_cgroup_create(bool for_counting, const CpuSet *cpus);
/* Moves the calling process in. Returns whether it is in the cgroup at `path`. */
bool job_cgroup_join(const JobCgroup *cgroup);
/* The CPU time of all that ever ran in it; NAN without a cgroup. */
void job_cgroup_cpu_time(const JobCgroup *cgroup, double *user_s, double *sys_s);
/* Once they are empty. Counters can still be read afterwards. */
void job_cgroup_remove(const JobCgroup *cgroup);
void job_cgroup_close(JobCgroup *cgroup);
