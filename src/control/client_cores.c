#include "control/client_cores.h"

#include <string.h>

/* The usable threads of the core that starts at order[first]. With `among`, only those in it. */
static int count_threads(const Topology *topology, int first, const CpuSet *among)
{
    int count = 0;
    for (int i = first, end = topology_core_end(topology, first); i < end; i++) {
        int cpu = topology->order[i];
        count += cpu_is_usable(&topology->cpus[cpu]) && (!among || cpuset_has(among, cpu));
    }
    return count;
}

static int count_cores(const Topology *topology)
{
    int count = 0;
    for (int first = 0; first < topology->present_count; first = topology_core_end(topology, first))
        count += count_threads(topology, first, NULL) > 0;
    return count;
}

static void reserve_core(Topology *topology, int first, int threads, CpuSet *cpus)
{
    for (int i = first, end = topology_core_end(topology, first); i < end; i++) {
        Cpu *cpu = &topology->cpus[topology->order[i]];
        if (cpu_is_usable(cpu) && threads-- > 0)
            cpuset_add(cpus, topology->order[i]);
        cpu->allowed = false;
    }
}

static bool parse_wish(const Topology *topology, const char *wish, CpuSet *wished, Error *error)
{
    if (!cpuset_parse(wished, wish) || !cpuset_count(wished))
        return error_set(error, "--client-cpus: \"%s\" is not a list such as 0-3,8, or none", wish);
    cpuset_for_each (cpu, wished)
        if (cpu >= topology->cpu_limit || !cpu_is_usable(&topology->cpus[cpu]))
            return error_set(
                error, "--client-cpus: CPU %d is absent, offline or not smtmon's to use", cpu);
    return true;
}

bool client_cores_reserve(Topology *topology, const char *wish, bool first_threads_only,
                          CpuSet *cpus, Error *error)
{
    CpuSet wished;
    *cpus = (CpuSet){0};
    if (wish && strcmp(wish, "none") == 0)
        return true;
    if (wish && !parse_wish(topology, wish, &wished, error))
        return false;
    int cores = count_cores(topology), for_server = cores - (cores < 4 ? 1 : cores / 4);
    for (int first = 0; first < topology->present_count; first = topology_core_end(topology, first))
        if (count_threads(topology, first, wish ? &wished : NULL) && (wish || for_server-- <= 0))
            reserve_core(topology, first, first_threads_only ? 1 : CPU_LIMIT, cpus);
    topology_index(topology);
    return count_cores(topology) ||
           error_set(
               error,
               "the client's cores leave none for the server: with --client-cpus none, they share");
}
