#include "probe/topology_probe.h"

#include <ctype.h>
#include <dirent.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "probe/cgroup.h"
#include "probe/platform_probe.h"

enum { POWER_WIDEST_CORE = 8 };

bool topology_read_list(CpuSet *set, const char *root, const char *name)
{
    char list[CPUSET_TEXT_MAX];
    return file_read(list, sizeof list, "%s" SYS_CPU "/%s", root, name) && cpuset_parse(set, list);
}

static bool list_cpu_folders(CpuSet *present, const char *root)
{
    char path[PATH_MAX];
    DIR *folder = opendir(text_format(path, sizeof path, "%s" SYS_CPU, root));
    if (!folder)
        return false;
    *present = (CpuSet){0};
    long long cpu;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strncmp(entry->d_name, "cpu", 3) == 0 &&
            number_parse(entry->d_name + 3, 0, CPU_LIMIT - 1, &cpu))
            cpuset_add(present, (int)cpu);
    closedir(folder);
    return true;
}

/* Old kernels have no lists, only a folder for each CPU. */
static bool read_states(CpuSet *present, CpuSet *online, const char *root, Error *error)
{
    if (!topology_read_list(present, root, "present") && !list_cpu_folders(present, root))
        return error_errno(error, "cannot read %s" SYS_CPU, root);
    if (!topology_read_list(online, root, "online")) {
        *online = *present;
        long long state;
        cpuset_for_each (cpu, present)
            if (file_read_number(&state, "%s" SYS_CPU "/cpu%d/online", root, cpu) && state == 0)
                cpuset_remove(online, cpu);
    }
    cpuset_for_each (cpu, online)
        if (!cpuset_has(present, cpu))
            cpuset_remove(online, cpu);
    return cpuset_count(online) > 0 || error_set(error, "%s" SYS_CPU " has no online CPU", root);
}

/* Such as "00000000,00000101". */
static void parse_mask(CpuSet *set, const char *mask)
{
    int cpu = 0;
    for (size_t i = strlen(mask); i-- > 0 && cpu < CPU_LIMIT;)
        if (isxdigit((unsigned char)mask[i])) {
            long bits = strtol((char[]){mask[i], '\0'}, NULL, 16);
            for (int bit = 0; bit < 4; bit++, cpu++)
                if (bits >> bit & 1)
                    cpuset_add(set, cpu);
        }
}

/* core_id would not do: it repeats across packages, and can differ between siblings. */
static void read_siblings(CpuSet *siblings, const char *root, int cpu)
{
    char name[64], mask[CPU_LIMIT];
    text_format(name, sizeof name, "cpu%d/topology/thread_siblings_list", cpu);
    if (!topology_read_list(siblings, root, name)) {
        *siblings = (CpuSet){0};
        file_read(mask, sizeof mask, "%s" SYS_CPU "/cpu%d/topology/thread_siblings", root, cpu);
        parse_mask(siblings, mask);
    }
    cpuset_add(siblings, cpu);
}

/* Threads that were first seen online at different times got different core numbers. Gives them
 * one, and renumbers the later cores. */
static void merge_cores(Topology *topology, int a, int b)
{
    int kept = a < b ? a : b, dropped = a < b ? b : a;
    for (Cpu *cpu = topology->cpus; cpu < topology->cpus + topology->cpu_limit; cpu++)
        cpu->core = cpu->core == dropped ? kept : cpu->core - (cpu->core > dropped);
    topology->core_count--;
}

static void join_core(Topology *topology, int cpu, const CpuSet *siblings)
{
    Cpu *self = &topology->cpus[cpu];
    if (self->core == UNKNOWN)
        self->core = topology->core_count++;
    cpuset_for_each (number, siblings) {
        if (number >= topology->cpu_limit)
            break;
        Cpu *sibling = &topology->cpus[number];
        if (sibling->core == UNKNOWN)
            sibling->core = self->core;
        else if (sibling->core != self->core)
            merge_cores(topology, self->core, sibling->core);
        if (sibling->package == UNKNOWN)
            sibling->package = self->package;
    }
}

static int width_in_device_tree(const char *root)
{
    char path[PATH_MAX];
    DIR *folder = opendir(text_format(path, sizeof path, "%s/proc/device-tree/cpus", root));
    if (!folder)
        return 0;
    struct stat servers = {0};
    for (const struct dirent *entry; !servers.st_size && (entry = readdir(folder));)
        fstatat(dirfd(folder),
                text_format(path, sizeof path, "%s/ibm,ppc-interrupt-server#s", entry->d_name),
                &servers, 0);
    closedir(folder);
    return (int)servers.st_size / 4;
}

/* For a capture without a device tree: the widest blocks that keep the online cores apart. */
static int width_by_spacing(const char *root, const CpuSet *online)
{
    int width = POWER_WIDEST_CORE, cores = 1, previous = -1;
    CpuSet siblings;
    cpuset_for_each (cpu, online) {
        read_siblings(&siblings, root, cpu);
        if (previous >= 0 && !cpuset_has(&siblings, previous)) {
            cores++;
            while (previous / width == cpu / width)
                width /= 2;
        }
        previous = cpu;
    }
    return cores > 1 ? width : 0;
}

/* sysfs says nothing of offline CPUs, but POWER numbers each core's threads as an aligned block.
 * Returns the size of the blocks, or 0 when there is no such rule. */
static int block_width(const Topology *topology, const char *root, const CpuSet *online)
{
    if (strncasecmp(topology->model, "POWER", 5) != 0)
        return 0;
    int width = width_in_device_tree(root);
    return width ? width : width_by_spacing(root, online);
}

static void find_cores(Topology *topology, const char *root, const CpuSet *online)
{
    topology->core_count = 0;
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++)
        if (topology->cpus[cpu].core >= topology->core_count)
            topology->core_count = topology->cpus[cpu].core + 1;

    int width = block_width(topology, root, online);
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++) {
        Cpu *self = &topology->cpus[cpu];
        if (!self->online && !(width && self->present))
            continue;
        long long package;
        if (self->online && self->package == UNKNOWN &&
            file_read_number(&package, "%s" SYS_CPU "/cpu%d/topology/physical_package_id", root,
                             cpu) &&
            package >= 0 && package <= INT_MAX)
            self->package = (int)package;
        CpuSet siblings = {0};
        for (int i = 0; i < width && cpu / width * width + i < topology->cpu_limit; i++)
            cpuset_add(&siblings, cpu / width * width + i);
        if (!width)
            read_siblings(&siblings, root, cpu);
        join_core(topology, cpu, &siblings);
    }
}

static void read_model(Topology *topology, const char *root)
{
    static const char *const keys[] = {"\nmodel name\t", "\ncpu\t"};
    char info[4096] = "\n";
    file_read(info + 1, sizeof info - 1, "%s/proc/cpuinfo", root);
    topology->platform = platform_read(root, info);
    for (size_t i = 0; i < COUNT_OF(keys) && !topology->model[0]; i++) {
        const char *value = strstr(info, keys[i]);
        if (!value || !(value = strstr(value, ": ")))
            continue;
        value += 2;
        /* POWER goes on with " (architected), altivec supported". */
        int length = (int)strcspn(value, strncasecmp(value, "POWER", 5) == 0 ? " ,\n" : "\n");
        text_format(topology->model, sizeof topology->model, "%.*s", length, value);
    }
    if (!topology->model[0])
        text_format(topology->model, sizeof topology->model, "%s",
                    strstr(info, "\nCPU implementer") ? "Arm" : "unknown processor");
}

static CpuSet granted_by_cpuset(const char *root, const CpuSet *online)
{
    CpuSet granted;
    return cgroup_own_cpus(&granted, root) ? granted : *online;
}

/* Sets `allowed` as far as the affinity goes. sched_getaffinity hides offline CPUs, so a mask that
 * leaves out nothing that could be had is taken as no restriction. */
static void read_affinity(Topology *topology, const char *root, const CpuSet *online,
                          const CpuSet *granted)
{
    CpuSet affinity;
    bool restricted = false;
    if (!*root && sched_getaffinity(0, sizeof affinity, (cpu_set_t *)&affinity) == 0) {
        cpuset_for_each (cpu, online)
            restricted |= cpuset_has(granted, cpu) && !cpuset_has(&affinity, cpu);
    }
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++)
        topology->cpus[cpu].allowed = !restricted || cpuset_has(&affinity, cpu);
}

static void update(Topology *topology, const char *root, const CpuSet *present,
                   const CpuSet *online, const CpuSet *granted)
{
    for (int number = 0; number < topology->cpu_limit; number++) {
        Cpu *cpu = &topology->cpus[number];
        cpu->present = cpuset_has(present, number);
        cpu->online = cpuset_has(online, number);
        if (cpu->online && !cpuset_has(granted, number))
            cpu->allowed = false;
    }
    find_cores(topology, root, online);
    topology_index(topology);
}

bool topology_read(Topology *topology, const char *root, Error *error)
{
    CpuSet present, online, possible;
    if (!read_states(&present, &online, root, error))
        return false;
    if (!topology_read_list(&possible, root, "possible"))
        possible = present;
    int limit = CPU_LIMIT;
    while (!cpuset_has(&possible, limit - 1) && !cpuset_has(&present, limit - 1))
        limit--;
    topology_init(topology, limit);
    read_model(topology, root);
    CpuSet granted = granted_by_cpuset(root, &online);
    read_affinity(topology, root, &online, &granted);
    update(topology, root, &present, &online, &granted);
    return true;
}

bool topology_refresh(Topology *topology, const char *root, Error *error)
{
    CpuSet present, online;
    if (!read_states(&present, &online, root, error))
        return false;
    CpuSet granted = granted_by_cpuset(root, &online);
    update(topology, root, &present, &online, &granted);
    return true;
}
