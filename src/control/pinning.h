/* A task or an interrupt whose CPUs all go offline is moved elsewhere, and not moved back. */
#pragma once

#include "base/cpuset.h"
#include "control/journal.h"

/* Saves the affinity of everything that may not run on all of `online`. */
bool pinning_save(Journal *journal, const CpuSet *online, Error *error);
/* Call it once the CPUs and cpusets are back. What has gone meanwhile is passed over. */
void pinning_restore(const Journal *journal);

enum { TASK_NAME_SIZE = 64 };

/* A task's id and start time, which together are never reused. False if it has gone, and for a
 * kernel thread, which sees to its own affinity. */
bool pinning_name_task(int id, char name[TASK_NAME_SIZE]);
/* A task's affinity. On failure, errno says why. */
bool pinning_read(int id, CpuSet *cpus);
bool pinning_write(int id, const CpuSet *cpus);
