/* A CPU that goes offline leaves every cgroup-v1 cpuset for good, unless it is written back. */
#pragma once

#include "base/cpuset.h"
#include "control/journal.h"

/* Saves every cpuset before the online CPUs become `online`. Refuses when that would leave a
 * cpuset's tasks without a CPU, since the kernel would then move them out of it. */
bool cpusets_save(Journal *journal, const char *root, const CpuSet *online, Error *error);
/* Gives each saved cpuset those of its CPUs that are online. Goes on after a failure. */
bool cpusets_restore(const Journal *journal, const CpuSet *online, Error *error);
