/* This process's cgroup, and the cpuset controller in either version of cgroups. */
#pragma once

#include <limits.h>

#include "base/cpuset.h"

typedef struct {
    char folder[PATH_MAX]; /* with the root in front */
    const char *prefix;    /* of the controller's files: "cpuset." or "" */
    bool version1;
} CpusetMount;

enum { CGROUP_LINES_MAX = 2 * PATH_MAX };

/* Reads /proc/self/cgroup into `lines`, and returns version 2's path within them, or NULL. */
const char *cgroup_version2_path(char lines[CGROUP_LINES_MAX], const char *root);

bool cgroup_find_cpusets(CpusetMount *mount, const char *root);
/* The path of this process's cpuset, within the mount. */
bool cgroup_own_cpuset(char *own, size_t size, const char *root);
/* The online CPUs that this process's cpuset grants. False when that cannot be told. */
bool cgroup_own_cpus(CpuSet *cpus, const char *root);
