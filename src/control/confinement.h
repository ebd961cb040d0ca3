/* Confines a process that smtmon did not start, with its descendants, to a run's CPUs. Whatever
 * becomes of smtmon, their affinity is put back: by confinement_lift, else by a guardian process,
 * else by confinement_restore_all. It needs only the right to set that process's affinity. */
#pragma once

#include <sys/types.h>

#include "base/cpuset.h"
#include "base/error.h"

typedef struct Confinement Confinement;

/* Changes nothing yet. Call it before any CPU goes offline, since that hides part of an affinity.
 */
Confinement *confinement_open(pid_t pid, Error *error);
bool confinement_apply(Confinement *self, const CpuSet *cpus, Error *error);
void confinement_lift(Confinement *self);
/* Lifts it for good. Call it after the machine has been put back. Accepts NULL. */
void confinement_close(Confinement *self);

/* Undoes what killed smtmons of this user left. Sets *changed if there was anything. */
bool confinement_restore_all(bool *changed, Error *error);
