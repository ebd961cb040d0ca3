#include "marker/counters.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static void unmap_pages(CounterGroup *group)
{
    for (int i = 0; i < group->count && group->pages[i]; i++) {
        munmap(group->pages[i], (size_t)getpagesize());
        group->pages[i] = NULL;
    }
}

#ifdef __x86_64__
static uint64_t read_register(uint32_t number)
{
    uint32_t low, high;
    __asm__ volatile("rdpmc" : "=a"(low), "=d"(high) : "c"(number));
    return (uint64_t)high << 32 | low;
}

static void map_pages(CounterGroup *group)
{
    for (int i = 0; i < group->count; i++) {
        void *page = mmap(NULL, (size_t)getpagesize(), PROT_READ, MAP_SHARED, group->fds[i], 0);
        group->pages[i] = page == MAP_FAILED ? NULL : page;
        if (!group->pages[i] || !group->pages[i]->cap_user_rdpmc) {
            unmap_pages(group);
            return;
        }
    }
}

static bool read_pages(const CounterGroup *group, uint64_t values[AREA_COUNTERS])
{
    for (int i = 0; i < group->count; i++)
        if (!group->pages[i] || !counter_page_read(group->pages[i], read_register, values + i))
            return false;
    return true;
}
#else
/* POWER does not offer its counters to user space, and Arm does not by default. */
#define map_pages(group) ((void)0)
#define read_pages(group, values) false
#endif

static int open_event(const unsigned char event[PERF_ATTR_SIZE_VER1], uint64_t pmu_type, int leader)
{
    struct perf_event_attr attr = {0};
    memcpy(&attr, event, PERF_ATTR_SIZE_VER1);
    attr.config |= pmu_type << 32;
    return (int)syscall(SYS_perf_event_open, &attr, 0, -1, leader, PERF_FLAG_FD_CLOEXEC);
}

/* Thousands of threads must not use up the descriptors that the job needs for itself. */
static bool leaves_room(int fd)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 && (rlim_t)fd < limit.rlim_cur / 2;
}

static bool open_group(CounterGroup *group, const MarkerArea *area, int count, uint32_t pmu_type)
{
    for (int i = 0; i < count; i++) {
        int fd = open_event(area->events[i], pmu_type, i ? group->fds[0] : -1);
        if (fd >= 0)
            group->fds[group->count++] = fd;
        if (fd < 0 || !leaves_room(fd))
            return false;
    }
    /* The leader opens disabled, so that the whole group goes on the hardware together. */
    if (syscall(SYS_ioctl, group->fds[0], PERF_EVENT_IOC_ENABLE, 0) != 0)
        return false;
    map_pages(group);
    return true;
}

void smtmon_counters_open(ThreadCounters *counters, const MarkerArea *area)
{
    uint32_t count = area->event_count, pmus = area->pmu_count;
    *counters = (ThreadCounters){0};
    if (count == 0 || count > AREA_COUNTERS || pmus > AREA_PMUS)
        return;
    *counters = (ThreadCounters){.count = (int)count, .group_count = pmus ? (int)pmus : 1};
    for (int i = 0; i < counters->group_count; i++)
        if (!open_group(&counters->groups[i], area, counters->count, area->pmu_types[i]))
            smtmon_counters_close(counters, false);
}

static bool read_group(const CounterGroup *group, uint64_t values[AREA_COUNTERS])
{
    if (read_pages(group, values))
        return true;
    /* Unlike read(), syscall() is no cancellation point. A pinned group that has lost the hardware
     * reads as the end of a file. */
    uint64_t reading[1 + AREA_COUNTERS];
    size_t size = (size_t)group->count * sizeof *reading;
    int saved_errno = errno;
    long got = syscall(SYS_read, group->fds[0], reading, sizeof *reading + size);
    errno = saved_errno;
    if (got != (long)(sizeof *reading + size))
        return false;
    memcpy(values, reading + 1, size);
    return true;
}

bool smtmon_counters_read(const ThreadCounters *counters, uint64_t values[AREA_COUNTERS])
{
    if (counters->count == 0 || !read_group(&counters->groups[0], values))
        return false;
    for (int other = 1; other < counters->group_count; other++) {
        uint64_t more[AREA_COUNTERS] = {0};
        if (!read_group(&counters->groups[other], more))
            return false;
        for (int i = 0; i < counters->groups[0].count; i++)
            values[i] += more[i];
    }
    return true;
}

void smtmon_counters_close(ThreadCounters *counters, bool forked)
{
    for (CounterGroup *group = counters->groups; group < counters->groups + counters->group_count;
         group++) {
        if (!forked)
            unmap_pages(group);
        for (int i = 0; i < group->count; i++)
            syscall(SYS_close, group->fds[i]);
    }
    *counters = (ThreadCounters){0};
}
