/* The stand-in's /proc and /sys. */
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "probe/topology_probe.h"
#include "tests/stand_in/parts.h"

#define DEVICES "/sys/bus/event_source/devices/"
#define RAPL "/sys/class/powercap/intel-rapl:0/"

static FILE *create(const char *root, const char *name)
{
    char path[PATH_MAX];
    FILE *file = fopen(text_format(path, sizeof path, "%s%s", root, name), "we");
    for (char *slash = path; !file && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0755);
    }
    if (!file && !(file = fopen(path, "we")))
        abort();
    return file;
}

static void put(const char *root, const char *name, const char *format, ...) PRINTF_LIKE(3);
static void put(const char *root, const char *name, const char *format, ...)
{
    FILE *file = create(root, name);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fclose(file);
}

void files_describe_cpus(const StandInMachine *machine, const char *root)
{
    int big = machine->cores * machine->threads, count = big + machine->small_cores;
    char name[128];
    put(root, "/proc/cpuinfo", "%s", machine->cpuinfo);
    put(root, SYS_CPU "/present", "0-%d", count - 1);
    put(root, SYS_CPU "/online", "0-%d", count - 1);
    put(root, "/proc/device-tree/cpus/cpu@0/ibm,ppc-interrupt-server#s", "%*s",
        4 * machine->threads, "");
    for (int cpu = 0; cpu < count; cpu++) {
        int width = cpu < big ? machine->threads : 1, first = cpu / width * width;
        text_format(name, sizeof name, SYS_CPU "/cpu%d/topology/thread_siblings_list", cpu);
        put(root, name, "%d-%d", first, first + width - 1);
    }
}

static void describe_pmu(const char *root, const char *device, const char *name, int type,
                         int first, int count)
{
    char path[128];
    put(root, text_format(path, sizeof path, DEVICES "%s/type", device), "%d", type);
    put(root, text_format(path, sizeof path, DEVICES "%s/cpus", device), "%d-%d", first,
        first + count - 1);
    if (name)
        put(root, text_format(path, sizeof path, DEVICES "%s/caps/pmu_name", device), "%s", name);
}

void files_describe_devices(const StandInMachine *machine, const char *root)
{
    int big = machine->cores * machine->threads, small = machine->small_cores;
    bool arm = machine->pmu == ARM_PMU;
    if (machine->pmu)
        describe_pmu(root,
                     arm     ? "armv8_cortex_a76"
                     : small ? "cpu_core"
                             : "cpu",
                     machine->pmu_name, arm ? BIG_ARM_PMU_TYPE : 4, 0, big);
    if (small)
        describe_pmu(root, arm ? "armv8_cortex_a55" : "cpu_atom", machine->pmu_name, SMALL_PMU_TYPE,
                     big, small);
    for (size_t i = 0; i < COUNT_OF(machine->files) && machine->files[i][0]; i++)
        put(root, machine->files[i][0], "%s", machine->files[i][1]);
    if (machine->heat_driver)
        put(root, "/sys/class/hwmon/hwmon0/name", "%s", machine->heat_driver);
    if (machine->meter == RAPL_METER)
        put(root, RAPL "name", "package-0");
}

/* Idle time moves in steps of 10 ms, as the kernel's does. */
void files_update(const char *root, int cpu_limit, const CpuSet *online, const double *idle_s,
                  double joules)
{
    FILE *stat = create(root, "/proc/stat");
    fputs("cpu  0 0 0 0 0 0 0 0 0 0\n", stat);
    for (int cpu = 0; cpu < cpu_limit; cpu++)
        if (cpuset_has(online, cpu))
            fprintf(stat, "cpu%d 0 0 0 %.0f 0 0 0 0 0 0\n", cpu, floor(idle_s[cpu] * 100));
    fclose(stat);
    if (!isnan(joules))
        put(root, RAPL "energy_uj", "%.0f\n", joules * 1e6);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void files_remove(const char *root)
{
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
