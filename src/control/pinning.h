/* A task or an interrupt whose CPUs all go offline is moved elsewhere, and not moved back. */
#pragma once

#include "base/cpuset.h"
#include "control/journal.h"

/* Saves the affinity of everything that may not run on all of `online`. */
bool pinning_save(Journal *journal, const CpuSet *online, Error *error);
/* Call it once the CPUs and cpusets are back. What has gone meanwhile is passed over. */
void pinning_restore(const Journal *journal);
