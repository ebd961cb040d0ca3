#include "model/topology.h"

#include <stdlib.h>

#include "base/memory.h"

void topology_init(Topology *topology, int cpu_limit)
{
    *topology = (Topology){
        .cpus = must_calloc((size_t)cpu_limit, sizeof(Cpu)),
        .order = must_calloc((size_t)cpu_limit, sizeof(int)),
        .cpu_limit = cpu_limit,
    };
    for (int cpu = 0; cpu < cpu_limit; cpu++)
        topology->cpus[cpu] = (Cpu){.core = UNKNOWN, .package = UNKNOWN};
}

void topology_free(Topology *topology)
{
    free(topology->cpus);
    free(topology->order);
    *topology = (Topology){0};
}

static int by_core(const void *left, const void *right, void *context)
{
    const Cpu *cpus = context;
    int a = *(const int *)left, b = *(const int *)right;
    unsigned core_a = (unsigned)cpus[a].core, core_b = (unsigned)cpus[b].core; /* UNKNOWN last */
    if (core_a != core_b)
        return core_a < core_b ? -1 : 1;
    return a - b;
}

int topology_core_end(const Topology *topology, int first)
{
    int core = topology->cpus[topology->order[first]].core, end = first + 1;
    while (core != UNKNOWN && end < topology->present_count &&
           topology->cpus[topology->order[end]].core == core)
        end++;
    return end;
}

TopologyLevel topology_level(const Topology *topology, bool allowed_only)
{
    int most = 0, least = CPU_LIMIT, least_in_partial_core = CPU_LIMIT;
    bool any_unknown = false;
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        int count = 0;
        for (int i = first; i < end; i++) {
            const Cpu *cpu = &topology->cpus[topology->order[i]];
            count += cpu->online && (cpu->allowed || !allowed_only);
            any_unknown |= cpu->core == UNKNOWN;
        }
        if (count > most)
            most = count;
        if (count && count < least)
            least = count;
        if (count && count < end - first && count < least_in_partial_core)
            least_in_partial_core = count;
    }
    /* A hybrid's narrow cores are as full as they can be, so they do not make the level mixed;
     * unless a CPU of an unknown core may be their missing thread. */
    return (TopologyLevel){most, (any_unknown ? least : least_in_partial_core) < most, any_unknown};
}

void topology_index(Topology *topology)
{
    topology->present_count = topology->online_count = topology->core_count = 0;
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++)
        if (topology->cpus[cpu].present)
            topology->order[topology->present_count++] = cpu;
    qsort_r(topology->order, (size_t)topology->present_count, sizeof(int), by_core, topology->cpus);

    topology->max_smt = 1;
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        for (int i = first; i < end; i++) {
            topology->cpus[topology->order[i]].sibling = i - first;
            topology->online_count += topology->cpus[topology->order[i]].online;
        }
        topology->core_count += topology->cpus[topology->order[first]].core != UNKNOWN;
        if (end - first > topology->max_smt)
            topology->max_smt = end - first;
    }
    TopologyLevel level = topology_level(topology, false);
    topology->smt = level.mixed ? 0 : level.most;
    topology->generation++;
}

void topology_online_set(const Topology *topology, CpuSet *online)
{
    *online = (CpuSet){0};
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++)
        if (topology->cpus[cpu].online)
            cpuset_add(online, cpu);
}
