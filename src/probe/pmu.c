#include "probe/pmu.h"

#include <errno.h>
#include <glob.h>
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

struct perf_event_attr pmu_attributes(const Pmu *pmu, const EventCode *code)
{
    bool user_only = code->user_only || pmu->access == ACCESS_USER_MODE;
    return (struct perf_event_attr){
        .size = sizeof(struct perf_event_attr),
        .type = code->type,
        .config = code->config,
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
        struct perf_event_attr attributes = pmu_attributes(pmu, &dummy);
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

static void find_name(Pmu *pmu)
{
    if (!file_read(pmu->name, sizeof pmu->name, DEVICES "/cpu/caps/pmu_name"))
        file_read(pmu->name, sizeof pmu->name, DEVICES "/cpu_core/caps/pmu_name");
#if defined(__x86_64__)
    if (__builtin_cpu_is("amd") && __builtin_cpu_supports("avx2") && !__builtin_cpu_is("amdfam15h"))
        text_format(pmu->name, sizeof pmu->name, "zen");
#elif defined(__aarch64__)
    text_format(pmu->name, sizeof pmu->name, "arm");
#endif
}

void pmu_detect(Pmu *pmu)
{
    *pmu = (Pmu){0};
    if (find_access(pmu) != ACCESS_CPU_WIDE)
        file_read_number(&pmu->paranoid, "/proc/sys/kernel/perf_event_paranoid");

    /* Found in sysfs, so that a missing PMU is told from a missing permission. */
    glob_t found;
    pmu->has_hardware = glob(DEVICES "/{cpu,cpu_core,cpum_cf,armv[789]*,apple_*}",
                             GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    if (!pmu->has_hardware)
        return;
    find_name(pmu);
    char list[1024];
    long long type;
    if (file_read_number(&type, DEVICES "/cpu_atom/type") &&
        file_read(list, sizeof list, DEVICES "/cpu_atom/cpus") &&
        cpuset_parse(&pmu->atom_cpus, list))
        pmu->atom_type = (uint32_t)type;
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
