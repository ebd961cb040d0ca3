/* Changes the SMT level of this machine, CPU by CPU, which every kernel allows. */
#pragma once

#include "control/journal.h"
#include "model/topology.h"

/* Changes nothing. */
bool hotplug_check(const Topology *topology, Error *error);
/* Leaves `smt` threads online in each core that had any when the journal first saw it. */
bool hotplug_set_level(Journal *journal, Topology *topology, int smt, Error *error);
/* Puts back the online CPUs, smt/control, cpusets and pinning. Goes on after a failure. */
bool hotplug_restore(const Journal *journal, Error *error);
