/* Sets whole cores aside for a server's client, so that every setting of the server meets the same
 * load. */
#pragma once

#include "base/error.h"
#include "model/topology.h"

/* `wish` is a list of CPUs, "none", or NULL for the last quarter of the cores. They are no longer
 * `allowed`, so no job gets them. `cpus` is left empty for "none". With `first_threads_only`,
 * the client gets just the thread of each core that hotplug never takes away. */
bool client_cores_reserve(Topology *topology, const char *wish, bool first_threads_only,
                          CpuSet *cpus, Error *error);
