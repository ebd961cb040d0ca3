#include "control/placement.h"

#include <math.h>

/* The threads of one core that the job may use, at most `smt` of them. Returns how many. */
static int usable_threads(const Topology *topology, int first, int end, int smt, CpuSet *cpus)
{
    int count = 0;
    for (int i = first; i < end && count < smt; i++) {
        const Cpu *cpu = &topology->cpus[topology->order[i]];
        if (cpu_is_usable(cpu)) {
            cpuset_add(cpus, topology->order[i]);
            count++;
        }
    }
    return count;
}

/* Adds up to `smt` threads of each core, core by core, until `cpus` holds `limit`. */
static void fill(const Topology *topology, int smt, int limit, CpuSet *cpus)
{
    int room = limit - cpuset_count(cpus);
    for (int first = 0, end; first < topology->present_count && room > 0; first = end) {
        end = topology_core_end(topology, first);
        int had = 0;
        for (int i = first; i < end; i++)
            had += cpuset_has(cpus, topology->order[i]);
        room -=
            usable_threads(topology, first, end, had + room < smt ? had + room : smt, cpus) - had;
    }
}

bool placement_check(const Topology *topology, int smt, SmtMethod method, Error *error)
{
    TopologyLevel usable = topology_level(topology, true);
    if (smt <= usable.most)
        return true;
    /* Only bringing them online shows whether CPUs of an unknown core are siblings. */
    bool may_have = smt <= topology->max_smt || (smt == 2 && usable.any_unknown);
    if (!may_have && topology->max_smt == 1)
        return error_set(error, "no SMT%d: this machine shows one thread per core", smt);
    if (!may_have)
        return error_set(error, "no SMT%d: this machine has %d threads per core", smt,
                         topology->max_smt);
    if (smt <= topology_level(topology, false).most)
        return error_set(error, "no SMT%d: smtmon's cpuset or affinity allows %d per core", smt,
                         usable.most);
    return method == SMT_HOTPLUG ||
           error_set(error, "SMT%d needs threads that are offline: use --smt-method hotplug", smt);
}

int placement_default_threads(int cpus, double cpu_quota)
{
    return cpu_quota > 0 && cpu_quota < cpus ? (int)ceil(cpu_quota) : cpus;
}

bool placement_choose(const Topology *topology, Setting *setting, CpuSet *cpus, Error *error)
{
    TopologyLevel usable = topology_level(topology, true);
    if (usable.most == 0)
        return error_set(error, "no CPU in smtmon's cpuset and affinity is online");
    if (!placement_check(topology, setting->smt, SMT_AFFINITY, error))
        return false;
    int smt = setting->smt ? setting->smt : usable.most;
    if (!setting->smt && !usable.mixed)
        setting->smt = usable.most;

    int limit = setting->pin != PIN_NONE && setting->threads ? setting->threads : CPU_LIMIT;
    *cpus = (CpuSet){0};
    for (int level = setting->pin == PIN_SPREAD ? 1 : smt; level <= smt; level++)
        fill(topology, level, limit, cpus);
    if (!setting->threads)
        setting->threads = placement_default_threads(cpuset_count(cpus), topology->cpu_quota);
    return true;
}
