/* Which hardware threads a machine has, and how they share cores. */
#pragma once

#include <stdbool.h>

#include "base/cpuset.h"
#include "model/platform.h"

enum { UNKNOWN = -1 };

typedef struct {
    bool present;
    bool online;
    bool allowed; /* by the cpuset and the affinity that smtmon was started with */
    int core;     /* 0, 1, 2... over the machine; UNKNOWN for a CPU never seen online */
    int package;  /* the kernel's number, or UNKNOWN */
    int sibling;  /* rank in the core, offline siblings included */
} Cpu;

/* Whether a job can be given it. */
static inline bool cpu_is_usable(const Cpu *cpu)
{
    return cpu->online && cpu->allowed;
}

typedef struct {
    Cpu *cpus;     /* by CPU number */
    int cpu_limit; /* above every possible CPU number; never changes */
    char model[96];
    Platform platform;
    double cpu_quota; /* in CPUs, that a cgroup allows smtmon and its job; not above 0 for none */

    /* Filled by topology_index. */
    int *order; /* the present CPUs, core by core; those of an unknown core come last */
    int present_count;
    int online_count;
    int core_count;
    int max_smt;         /* the most threads that a core has, online or not */
    int smt;             /* threads online in each core that has any; 0 when mixed */
    unsigned generation; /* changes with each topology_index */
} Topology;

typedef struct {
    int most;         /* threads online in any one core */
    bool mixed;       /* a core that could have as many has fewer, but some */
    bool any_unknown; /* the core of some CPU is not known */
} TopologyLevel;

void topology_init(Topology *topology, int cpu_limit);
void topology_free(Topology *topology);
/* Derives `sibling` and the fields above. Call it after changing `cpus`. */
void topology_index(Topology *topology);
/* The end of the stretch of `order` that shares a core with order[first]. */
int topology_core_end(const Topology *topology, int first);
TopologyLevel topology_level(const Topology *topology, bool allowed_only);
void topology_online_set(const Topology *topology, CpuSet *online);
