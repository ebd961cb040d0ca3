#include "control/placement.h"

/* The threads of one core that the job may use, at most `smt` of them. Returns how many. */
static int usable_threads(const Topology *topology, int first, int end, int smt, CpuSet *cpus)
{
    int count = 0;
    for (int i = first; i < end && count < smt; i++) {
        const Cpu *cpu = &topology->cpus[topology->order[i]];
        if (cpu->online && cpu->allowed) {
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

/* The most threads that the job may use in any core. *mixed: some core that has more gives fewer.
 */
static int widest_usable(const Topology *topology, bool *mixed)
{
    int most = 0, least_in_partial_core = CPU_LIMIT;
    CpuSet unused = {0};
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        int count = usable_threads(topology, first, end, CPU_LIMIT, &unused);
        if (count > most)
            most = count;
        if (count && count < end - first && count < least_in_partial_core)
            least_in_partial_core = count;
    }
    *mixed = least_in_partial_core < most;
    return most;
}

bool placement_check(const Topology *topology, int smt, SmtMethod method, Error *error)
{
    bool mixed;
    int usable = widest_usable(topology, &mixed), unknown = 0;
    if (smt <= usable)
        return true;
    bool wide_enough_online = false;
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        int online = 0;
        for (int i = first; i < end; i++)
            online += topology->cpus[topology->order[i]].online;
        wide_enough_online |= online >= smt;
        unknown += topology->cpus[topology->order[first]].core == UNKNOWN;
    }
    /* Only bringing them online shows whether CPUs of an unknown core are siblings. */
    bool may_have = smt <= topology->max_smt || (smt == 2 && unknown > 0);
    if (!may_have && topology->max_smt == 1)
        return error_set(error, "no SMT%d: this machine shows one thread per core", smt);
    if (!may_have)
        return error_set(error, "no SMT%d: this machine has %d threads per core", smt,
                         topology->max_smt);
    if (wide_enough_online)
        return error_set(error, "no SMT%d: smtmon's cpuset or affinity allows %d per core", smt,
                         usable);
    return method == SMT_HOTPLUG ||
           error_set(error, "SMT%d needs threads that are offline: use --smt-method hotplug", smt);
}

bool placement_choose(const Topology *topology, Setting *setting, CpuSet *cpus, Error *error)
{
    bool mixed;
    int usable = widest_usable(topology, &mixed);
    if (usable == 0)
        return error_set(error, "no CPU in smtmon's cpuset and affinity is online");
    if (!placement_check(topology, setting->smt, SMT_AFFINITY, error))
        return false;
    int smt = setting->smt ? setting->smt : usable;
    if (!setting->smt && !mixed)
        setting->smt = usable;

    int limit = setting->pin != PIN_NONE && setting->threads ? setting->threads : CPU_LIMIT;
    *cpus = (CpuSet){0};
    for (int level = setting->pin == PIN_SPREAD ? 1 : smt; level <= smt; level++)
        fill(topology, level, limit, cpus);
    if (!setting->threads)
        setting->threads = cpuset_count(cpus);
    return true;
}
