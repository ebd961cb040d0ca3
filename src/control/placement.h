/* Which hardware threads a run gets. Pure arithmetic on a Topology. */
#pragma once

#include "base/error.h"
#include "model/setting.h"
#include "model/topology.h"

/* Refuses, with the reason, a level that the method cannot give. Level 0 is always to be had. */
bool placement_check(const Topology *topology, int smt, SmtMethod method, Error *error);
/* The job's affinity mask on the machine as it now is. Fills in setting->smt and ->threads where
 * they are 0. Spread and compact confine the job to `threads` CPUs. */
bool placement_choose(const Topology *topology, Setting *setting, CpuSet *cpus, Error *error);
/* One for each of the CPUs, but no more than a quota can keep running. */
int placement_default_threads(int cpus, double cpu_quota);
