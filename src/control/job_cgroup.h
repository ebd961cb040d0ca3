/* A cgroup for one run, below smtmon's own, with no controllers or limits. Counting a cgroup costs
 * the job nothing when it forks; counting its threads copies every CPU's events each time. */
#pragma once

#include <stdbool.h>

typedef struct {
    char *path; /* NULL without a cgroup */
    int fd;
} JobCgroup;

/* Gives none without cgroup v2, or the right to write there. */
JobCgroup job_cgroup_create(void);
/* Moves the calling process into it. */
bool job_cgroup_join(const JobCgroup *cgroup);
/* Once it is empty. Counters on it can still be read afterwards. */
void job_cgroup_remove(const JobCgroup *cgroup);
void job_cgroup_close(JobCgroup *cgroup);
