/* perf_event_open, and what is done with its descriptors. */
#include <errno.h>
#include <sched.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "probe/pmu.h"
#include "tests/stand_in/events.h"
#include "tests/stand_in/parts.h"

typedef enum { OF_CPU, OF_CGROUP, OF_JOB_THREADS, OF_OWN_THREAD } Scope;

typedef struct {
    Scope scope;
    int cpu, count;
    struct perf_event_attr events[GROUP_EVENTS_MAX];
    double values[GROUP_EVENTS_MAX], enabled_s, running_s;
    bool on, split;
    struct perf_event_mmap_page *ring;
    size_t ring_bytes;
} FakeGroup;

enum { FD_LIMIT = 1 << 14 };
static FakeGroup *groups[FD_LIMIT]; /* by leader */
static int fd_end;
static int own_cpu;
static CpuSet affinity;

#define for_each_group(group)                                                                      \
    for (FakeGroup **slot_ = groups, *(group); slot_ < groups + fd_end; slot_++)                   \
        if (((group) = *slot_))

static FakeGroup *group_of(int fd)
{
    return fd >= 0 && fd < fd_end ? groups[fd] : NULL;
}

static int fail_with(int code)
{
    errno = code;
    return -1;
}

static int open_event(const struct perf_event_attr *event, int pid, int cpu, int leader,
                      bool cgroup)
{
    Scope scope = cgroup ? OF_CGROUP : pid < 0 ? OF_CPU : pid ? OF_JOB_THREADS : OF_OWN_THREAD;
    int paranoid = stand_in->machine.paranoid;
    if (paranoid > (scope <= OF_CGROUP ? 0 : event->exclude_kernel ? 2 : 1))
        return fail_with(EACCES);
    FakeGroup added = leader < 0 ? (FakeGroup){scope, cpu < 0 ? own_cpu : cpu,
                                               .on = !event->disabled || event->enable_on_exec}
                                 : *groups[leader];
    added.events[added.count++] = *event;
    int refusal = events_refusal(added.events, added.count, added.cpu, scope > OF_CGROUP);
    int fd = refusal ? fail_with(refusal) : eventfd(0, EFD_CLOEXEC);
    if (fd < 0)
        return -1;
    if (leader < 0)
        groups[leader = fd] = must_calloc(1, sizeof added);
    fd_end = fd >= fd_end ? fd + 1 : fd_end;
    *groups[leader] = added;
    return fd;
}

static bool uses_counters(const FakeGroup *group)
{
    return group->on && group->events[0].type != PERF_TYPE_SOFTWARE;
}

/* Groups take turns. smtmon never opens two that would have fitted together. */
static double share_of_counters(const FakeGroup *group, const int *groups_on_cpu)
{
    if (!uses_counters(group))
        return 1;
    return events_get_on(group->events, group->count, group->cpu)
               ? (1 - stand_in->rival_share) / groups_on_cpu[group->cpu]
               : 0;
}

void perf_pass(double seconds)
{
    int groups_on_cpu[CPU_LIMIT] = {0};
    bool job_runs = cpuset_next(&stand_in->busy, -1) >= 0;
    for_each_group(group) groups_on_cpu[group->cpu] += uses_counters(group);
    for_each_group(group)
    {
        bool busy = group->scope == OF_OWN_THREAD ? group->cpu == own_cpu
                                                  : cpuset_has(&stand_in->busy, group->cpu);
        bool present = group->on && (busy || group->scope == OF_CPU);
        /* A thread's event stays enabled while the thread is on other CPUs. */
        group->enabled_s += present || (group->scope == OF_JOB_THREADS && job_runs) ? seconds : 0;
        double running_s = present ? seconds * share_of_counters(group, groups_on_cpu) : 0;
        group->running_s += running_s;
        for (int i = 0; running_s > 0 && i < group->count; i++)
            group->values[i] += stand_in->wild_counts
                                    ? 1e17
                                    : running_s * event_rate(&group->events[i], group->cpu, busy);
    }
    stand_in->wild_counts = false;
}

bool perf_trial_is_running(void)
{
    for_each_group(group) if (group->on && group->scope == OF_OWN_THREAD) return true;
    return false;
}

static void write_switch(FakeGroup *group, bool to_job)
{
    enum { JOB = 1000 };
    struct {
        struct perf_event_header header;
        uint32_t next_pid, next_tid, pid, tid;
        uint64_t time;
    } record = {{PERF_RECORD_SWITCH_CPU_WIDE, PERF_RECORD_MISC_SWITCH_OUT, sizeof record},
                .next_pid = to_job ? JOB : 0,
                .pid = to_job ? 0 : JOB,
                .time = (uint64_t)llround(stand_in->now * 1e9)};
    char *data = (char *)group->ring + getpagesize();
    memcpy(data + group->ring->data_head % group->ring_bytes, &record, sizeof record);
    group->ring->data_head += sizeof record;
}

void perf_note_switches(const CpuSet *before)
{
    for_each_group(group) if (group->ring && cpuset_has(before, group->cpu) !=
                                                 cpuset_has(&stand_in->busy, group->cpu))
        write_switch(group, !cpuset_has(before, group->cpu));
}

void stand_in_split_groups(int cpu)
{
    for_each_group(group) group->split |= group->cpu == cpu;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
WRAPPED(syscall);
long __wrap_syscall(long number, ...)
{
    va_list list;
    va_start(list, number);
    long result;
    if (number == SYS_perf_event_open) {
        const struct perf_event_attr *event = va_arg(list, struct perf_event_attr *);
        int pid = va_arg(list, int), cpu = va_arg(list, int), leader = va_arg(list, int);
        result =
            open_event(event, pid, cpu, leader, va_arg(list, unsigned long) & PERF_FLAG_PID_CGROUP);
    } else {
        long first = va_arg(list, long), second = va_arg(list, long), third = va_arg(list, long);
        result = __real_syscall(number, first, second, third); /* enough for smtmon's other calls */
    }
    va_end(list);
    return result;
}

WRAPPED(ioctl);
int __wrap_ioctl(int fd, unsigned long request, ...)
{
    va_list list;
    va_start(list, request);
    void *argument = va_arg(list, void *);
    va_end(list);
    FakeGroup *group = group_of(fd);
    if (!group)
        return __real_ioctl(fd, request, argument);
    group->on = request == PERF_EVENT_IOC_ENABLE;
    if (events_get_on(group->events, group->count, group->cpu) &&
        (group->scope == OF_CPU || (group->scope == OF_OWN_THREAD && group->cpu == own_cpu)))
        group->enabled_s = group->running_s = 1e-7;
    return 0;
}

WRAPPED(read);
ssize_t __wrap_read(int fd, void *bytes, size_t size)
{
    const FakeGroup *group = group_of(fd);
    if (!group)
        return __real_read(fd, bytes, size);
    if (stand_in->failing_reads > 0 && stand_in->failing_reads--)
        return fail_with(ECHILD);
    GroupReading reading = {group->split ? 1 : (uint64_t)group->count,
                            (uint64_t)(group->enabled_s * 1e9),
                            (uint64_t)(group->running_s * 1e9),
                            {0}};
    for (int i = 0; i < group->count; i++)
        reading.values[i] = (uint64_t)group->values[i];
    size_t needed = offsetof(GroupReading, values) + reading.count * sizeof(uint64_t);
    if (size < needed)
        return fail_with(ENOSPC);
    memcpy(bytes, &reading, needed);
    return (ssize_t)needed;
}

WRAPPED(mmap);
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
    FakeGroup *group = group_of(fd);
    if (!group)
        return __real_mmap(address, size, protection, flags, fd, offset);
    group->ring_bytes = size - (size_t)getpagesize();
    return group->ring = __real_mmap(NULL, size, protection, flags | MAP_ANONYMOUS, -1, 0);
}

WRAPPED(close);
int __wrap_close(int fd)
{
    if (group_of(fd)) {
        free(groups[fd]);
        groups[fd] = NULL;
    }
    return __real_close(fd);
}

WRAPPED(sched_getcpu);
int __wrap_sched_getcpu(void)
{
    return own_cpu;
}

WRAPPED(sched_getaffinity);
int __wrap_sched_getaffinity(pid_t pid, size_t size, cpu_set_t *set)
{
    (void)pid;
    memcpy(set, &affinity, size < sizeof affinity ? size : sizeof affinity);
    return 0;
}

WRAPPED(sched_setaffinity);
int __wrap_sched_setaffinity(pid_t pid, size_t size, const cpu_set_t *set)
{
    (void)pid;
    memcpy(&affinity, set, size < sizeof affinity ? size : sizeof affinity);
    own_cpu = cpuset_has(&affinity, own_cpu) ? own_cpu : cpuset_next(&affinity, -1);
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

void perf_reset(void)
{
    topology_online_set(&stand_in->topology, &affinity);
    own_cpu = cpuset_next(&affinity, -1);
}
