/* Reads a Topology from sysfs. The root is "" for this machine, or the folder of a capture. */
#pragma once

#include "base/error.h"
#include "model/topology.h"

/* In a path, this comes after the root. */
#define SYS_CPU "/sys/devices/system/cpu"

/* On success, end with topology_free. */
bool topology_read(Topology *topology, const char *root, Error *error);
/* After hotplug. Keeps the core numbers, and what it knew of CPUs that are now offline. */
bool topology_refresh(Topology *topology, const char *root, Error *error);

/* One of the kernel's lists of CPUs, such as "online". */
bool topology_read_list(CpuSet *set, const char *root, const char *name);
