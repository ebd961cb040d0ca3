#include "probe/pmu.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <sched.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

#define DEVICES "/sys/bus/event_source/devices"

int pmu_open(const struct perf_event_attr *attributes, int pid, int cpu, int leader,
             unsigned long flags)
{
    struct perf_event_attr copy = *attributes; /* the kernel may write to it */
    return (int)syscall(SYS_perf_event_open, &copy, pid, cpu, leader, flags | PERF_FLAG_FD_CLOEXEC);
}

bool pmu_read(int leader, int count, GroupReading *reading)
{
    size_t size = offsetof(GroupReading, values) + (size_t)count * sizeof reading->values[0];
    errno = 0; /* a group that hotplug has split gives a short read */
    return read(leader, reading, size) == (ssize_t)size;
}

int pmu_kind_of(const Pmu *pmu, int cpu)
{
    int kind = pmu->kind_count - 1;
    while (kind > 0 && !cpuset_has(&pmu->kinds[kind].cpus, cpu))
        kind--;
    return kind;
}

static bool is_intel_e_core(const Pmu *pmu, int kind)
{
    return kind > 0 && pmu->kinds[0].type == PERF_TYPE_RAW;
}

bool pmu_understands(const Pmu *pmu, const EventCode *code, int kind)
{
    return code->type != PERF_TYPE_RAW || !is_intel_e_core(pmu, kind);
}

struct perf_event_attr pmu_attributes(const Pmu *pmu, const EventCode *code, int kind)
{
    /* Arm's kernel finds the PMU from the CPU. Intel's must be told, in the upper half. */
    bool generic = code->type == PERF_TYPE_HARDWARE || code->type == PERF_TYPE_HW_CACHE;
    uint64_t pmu_type = generic && is_intel_e_core(pmu, kind) ? pmu->kinds[kind].type : 0;
    bool user_only = code->user_only || pmu->access == ACCESS_USER_MODE;
    return (struct perf_event_attr){
        .size = sizeof(struct perf_event_attr),
        .type = code->type,
        .config = code->config | pmu_type << 32,
        .config1 = code->config1,
        .config2 = code->config2,
        .exclude_user = code->kernel_only,
        .exclude_kernel = user_only,
        .exclude_hv = user_only,
        .read_format =
            PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
    };
}

static PerfAccess find_access(Pmu *pmu)
{
    static const EventCode dummy = {PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY};
    for (pmu->access = ACCESS_CPU_WIDE; pmu->access > ACCESS_NONE; pmu->access--) {
        struct perf_event_attr attributes = pmu_attributes(pmu, &dummy, 0);
        attributes.disabled = true;
        bool cpu_wide = pmu->access == ACCESS_CPU_WIDE;
        int fd = pmu_open(&attributes, cpu_wide ? -1 : 0, cpu_wide ? sched_getcpu() : -1, -1, 0);
        if (fd >= 0) {
            close(fd);
            break;
        }
        pmu->refusal = errno;
    }
    return pmu->access;
}

static void find_name(Pmu *pmu, const char *device, const Platform *platform)
{
    enum { FIRST_ZEN_FAMILY = 0x17 };
    if (platform->vendor == VENDOR_AMD && platform->family >= FIRST_ZEN_FAMILY)
        text_format(pmu->name, sizeof pmu->name, "zen");
    else if (strncmp(basename(device), "armv", 4) == 0)
        text_format(pmu->name, sizeof pmu->name, "arm");
    else
        file_read(pmu->name, sizeof pmu->name, "%s/caps/pmu_name", device);
}

/* False for a PMU with no CPU online. */
static bool read_kind(CoreKind *kind, const char *device)
{
    const char *name = basename(device);
    text_format(kind->name, sizeof kind->name, "%s",
                strcmp(name, "cpu_core") == 0   ? "P-cores"
                : strcmp(name, "cpu_atom") == 0 ? "E-cores"
                                                : name);
    char list[1024];
    long long type = 0;
    bool found = file_read_number(&type, "%s/type", device) &&
                 file_read(list, sizeof list, "%s/cpus", device) && cpuset_parse(&kind->cpus, list);
    kind->type = (uint32_t)type;
    return found && *list;
}

static void find_kinds(Pmu *pmu, const glob_t *devices)
{
    int count = 0;
    for (size_t i = 0; devices->gl_pathc > 1 && i < devices->gl_pathc && count < CORE_KINDS_MAX;
         i++)
        count += read_kind(&pmu->kinds[count], devices->gl_pathv[i]);
    pmu->kind_count = count ? count : 1;
}

void pmu_detect(Pmu *pmu, const char *root, const Platform *platform)
{
    *pmu = (Pmu){.kind_count = 1};
    if (find_access(pmu) != ACCESS_CPU_WIDE)
        file_read_number(&pmu->paranoid, "%s/proc/sys/kernel/perf_event_paranoid", root);

    /* Found in sysfs, so that a missing PMU is told from a missing permission. */
    char pattern[PATH_MAX];
    glob_t devices;
    text_format(pattern, sizeof pattern,
                "%s" DEVICES "/{cpu,cpu_core,cpu_atom,cpu_lowpower,cpum_cf,armv[789]*,apple_*}",
                root);
    pmu->has_hardware = glob(pattern, GLOB_BRACE, NULL, &devices) == 0;
    if (pmu->has_hardware) {
        find_name(pmu, devices.gl_pathv[0], platform);
        find_kinds(pmu, &devices);
    }
    globfree(&devices);
}

char *pmu_refusal(const Pmu *pmu, char *text, size_t size)
{
    if (pmu->refusal == EACCES)
        return text_format(text, size, "no permission (perf_event_paranoid is %lld)",
                           pmu->paranoid);
    if (pmu->refusal == EPERM)
        return text_format(text, size, "no permission (a sandbox blocks perf events)");
    return text_format(text, size, "no perf events (%s)", strerror(pmu->refusal));
}

const char *pmu_access_fix(const Pmu *pmu)
{
    if (pmu->access == ACCESS_CPU_WIDE)
        return "";
    if (pmu->refusal == EACCES)
        return "sudo sysctl kernel.perf_event_paranoid=0";
    if (pmu->refusal == EPERM)
        return "start the container with --cap-add PERFMON";
    return "use a kernel with CONFIG_PERF_EVENTS";
}
