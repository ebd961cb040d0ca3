#include "control/hotplug.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "control/cpusets.h"
#include "control/pinning.h"
#include "probe/topology_probe.h"

#define SMT_CONTROL SYS_CPU "/smt/control"
#define CPU_ONLINE SYS_CPU "/cpu%d/online"

enum { BUSY_TRIES = 20, BUSY_WAIT_US = 50000 };

bool hotplug_check(const Topology *topology, Error *error)
{
    char path[64], control[32];
    file_read(control, sizeof control, SMT_CONTROL);
    if (strcmp(control, "forceoff") == 0)
        return error_set(error, "SMT is forced off until the next boot");
    int problem = ENOENT;
    for (int i = 0; i < topology->present_count && problem == ENOENT; i++) {
        text_format(path, sizeof path, CPU_ONLINE, topology->order[i]);
        problem = eaccess(path, W_OK) == 0 ? 0 : errno;
    }
    if (problem == ENOENT)
        return error_set(error, "this machine cannot take CPUs offline");
    if (problem == EROFS)
        return error_set(error, "hotplug cannot work here: /sys is read-only");
    return problem == 0 || error_set(error, "hotplug needs root: run smtmon under sudo");
}

static bool switch_cpu(int cpu, bool online)
{
    /* The kernel refuses for a moment while it probes a device. */
    for (int tries = 1; !file_write(online ? "1" : "0", CPU_ONLINE, cpu); tries++) {
        if (errno != EBUSY || tries == BUSY_TRIES)
            return false;
        usleep(BUSY_WAIT_US);
    }
    return true;
}

/* While smt/control is "off" or a number, the kernel refuses the threads beyond it. */
static bool bring_online(int cpu, bool may_unlock, Error *error)
{
    return switch_cpu(cpu, true) ||
           (errno == EPERM && may_unlock && file_write("on", SMT_CONTROL) &&
            switch_cpu(cpu, true)) ||
           error_errno(error, "cannot bring CPU %d online", cpu);
}

static bool read_online(CpuSet *online, Error *error)
{
    return topology_read_list(online, "", "online") ||
           error_errno(error, "cannot read " SYS_CPU "/online");
}

/* Brings CPUs online before it takes others offline, so that one is always left. Goes on after a
 * failure, and checks the result. */
static bool set_online_cpus(const Journal *journal, const CpuSet *wanted, bool may_unlock,
                            Error *error)
{
    CpuSet online;
    if (!read_online(&online, error))
        return false;
    bool ok = true;
    cpuset_for_each (cpu, wanted)
        if (!cpuset_has(&online, cpu))
            ok &= bring_online(cpu, may_unlock, error);
    /* Cpusets get their CPUs back before others go, or one could be empty in between. */
    if (!read_online(&online, error))
        return false;
    ok &= cpusets_restore(journal, &online, error);
    cpuset_for_each (cpu, &online)
        if (!cpuset_has(wanted, cpu) && !switch_cpu(cpu, false))
            ok = error_errno(error, "cannot take CPU %d offline", cpu);

    char list[CPUSET_TEXT_MAX];
    return ok && read_online(&online, error) &&
           (cpuset_equal(&online, wanted) ||
            error_set(error, "the kernel accepted the change, but the online CPUs are %s",
                      cpuset_format(&online, list, sizeof list)));
}

/* Chooses `smt` threads of each core that has one in `found`, those in `found` first. `narrow` gets
 * the threads of the cores that have too few. */
static void choose_threads(const Topology *topology, const CpuSet *found, int smt, CpuSet *wanted,
                           CpuSet *narrow)
{
    *wanted = *narrow = (CpuSet){0};
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        int count = 0;
        for (int i = first; i < end && count < smt; i++)
            if (cpuset_has(found, topology->order[i])) {
                cpuset_add(wanted, topology->order[i]);
                count++;
            }
        for (int i = first; i < end && count > 0; i++) {
            if (count < smt && !cpuset_has(found, topology->order[i])) {
                cpuset_add(wanted, topology->order[i]);
                count++;
            }
            if (end - first < smt)
                cpuset_add(narrow, topology->order[i]);
        }
    }
}

/* x86 firmware numbers siblings either side by side or half the machine apart. */
static int likely_sibling(const Topology *topology, const CpuSet *found, int cpu)
{
    cpuset_for_each (other, found)
        if (other % 2)
            return (cpu + topology->present_count / 2) % topology->present_count;
    return cpu ^ 1;
}

/* Only bringing a CPU online shows which core it belongs to. The likely siblings go first, and the
 * search ends when no core lacks one, so that cores which were offline are seldom even woken. */
static bool find_siblings(Topology *topology, const CpuSet *found, int smt, CpuSet *wanted,
                          Error *error)
{
    CpuSet narrow;
    choose_threads(topology, found, smt, wanted, &narrow);
    for (int pass = 0; pass < 2; pass++)
        for (int cpu = 0; cpu < topology->cpu_limit && cpuset_count(&narrow) > 0; cpu++) {
            if (!topology->cpus[cpu].present || topology->cpus[cpu].core != UNKNOWN ||
                (pass == 0 && !cpuset_has(&narrow, likely_sibling(topology, found, cpu))))
                continue;
            if (!bring_online(cpu, true, error) || !topology_refresh(topology, "", error))
                return false;
            choose_threads(topology, found, smt, wanted, &narrow);
            if (!cpuset_has(wanted, cpu) && !switch_cpu(cpu, false))
                return error_errno(error, "cannot take CPU %d offline", cpu);
        }
    return true;
}

static bool save_as_found(Journal *journal, Error *error)
{
    CpuSet online;
    return read_online(&online, error) && pinning_save(journal, &online, error) &&
           (access(SMT_CONTROL, F_OK) != 0 ||
            journal_save(journal, SAVED_SMT_CONTROL, SMT_CONTROL, error)) &&
           journal_save(journal, SAVED_ONLINE, SYS_CPU "/online", error);
}

bool hotplug_set_level(Journal *journal, Topology *topology, int smt, Error *error)
{
    if (!journal_find(journal, SAVED_ONLINE) && !save_as_found(journal, error))
        return false;
    CpuSet found, wanted;
    cpuset_parse(&found, journal_find(journal, SAVED_ONLINE)->value);
    if (!topology_refresh(topology, "", error) ||
        !find_siblings(topology, &found, smt, &wanted, error))
        return false;
    bool usable = false;
    cpuset_for_each (cpu, &wanted)
        usable |= cpu < topology->cpu_limit && topology->cpus[cpu].allowed;
    if (!usable)
        return error_set(error, "SMT%d would leave no CPU in smtmon's cpuset and affinity", smt);
    return cpusets_save(journal, "", &wanted, error) &&
           set_online_cpus(journal, &wanted, true, error);
}

bool hotplug_restore(const Journal *journal, Error *error)
{
    const Saved *online = journal_find(journal, SAVED_ONLINE);
    const Saved *control = journal_find(journal, SAVED_SMT_CONTROL);
    if (!online)
        return true;
    CpuSet found;
    if (!cpuset_parse(&found, online->value) || cpuset_count(&found) == 0)
        return error_set(error, "%s has a damaged list of CPUs", journal->file);
    bool ok = true;
    char now[32];
    if (control && file_read(now, sizeof now, SMT_CONTROL) && strcmp(now, control->value) != 0 &&
        !file_write(control->value, SMT_CONTROL))
        ok = error_errno(error, "cannot put " SMT_CONTROL " back to %s", control->value);
    ok &= set_online_cpus(journal, &found, false, error);
    pinning_restore(journal);
    return ok;
}
