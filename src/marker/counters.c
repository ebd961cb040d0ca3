#include "marker/counters.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static void unmap_pages(ThreadCounters *counters)
{
    for (int i = 0; i < counters->count && counters->pages[i]; i++) {
        munmap(counters->pages[i], (size_t)getpagesize());
        counters->pages[i] = NULL;
    }
}

#ifdef __x86_64__
static uint64_t read_register(uint32_t number)
{
    uint32_t low, high;
    __asm__ volatile("rdpmc" : "=a"(low), "=d"(high) : "c"(number));
    return (uint64_t)high << 32 | low;
}

static void map_pages(ThreadCounters *counters)
{
    for (int i = 0; i < counters->count; i++) {
        void *page = mmap(NULL, (size_t)getpagesize(), PROT_READ, MAP_SHARED, counters->fds[i], 0);
        counters->pages[i] = page == MAP_FAILED ? NULL : page;
        if (!counters->pages[i] || !counters->pages[i]->cap_user_rdpmc) {
            unmap_pages(counters);
            return;
        }
    }
}

static bool read_pages(const ThreadCounters *counters, uint64_t values[AREA_COUNTERS])
{
    for (int i = 0; i < counters->count; i++)
        if (!counters->pages[i] ||
            !counter_page_read(counters->pages[i], read_register, values + i))
            return false;
    return true;
}
#else
/* POWER does not offer its counters to user space, and Arm does not by default. */
#define map_pages(counters) ((void)0)
#define read_pages(counters, values) false
#endif

static int open_event(const unsigned char event[PERF_ATTR_SIZE_VER1], int leader)
{
    struct perf_event_attr attr = {0};
    memcpy(&attr, event, PERF_ATTR_SIZE_VER1);
    return (int)syscall(SYS_perf_event_open, &attr, 0, -1, leader, PERF_FLAG_FD_CLOEXEC);
}

/* Thousands of threads must not use up the descriptors that the job needs for itself. */
static bool leaves_room(int fd)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 && (rlim_t)fd < limit.rlim_cur / 2;
}

void smtmon_counters_open(ThreadCounters *counters, const Area *area)
{
    *counters = (ThreadCounters){0};
    for (uint32_t i = 0; i < area->event_count && i < AREA_COUNTERS; i++) {
        int fd = open_event(area->events[i], i ? counters->fds[0] : -1);
        if (fd >= 0)
            counters->fds[counters->count++] = fd;
        if (fd < 0 || !leaves_room(fd)) {
            smtmon_counters_close(counters, false);
            return;
        }
    }
    /* The leader opens disabled, so that the whole group goes on the hardware together. */
    if (counters->count && syscall(SYS_ioctl, counters->fds[0], PERF_EVENT_IOC_ENABLE, 0) != 0)
        smtmon_counters_close(counters, false);
    map_pages(counters);
}

bool smtmon_counters_read(const ThreadCounters *counters, uint64_t values[AREA_COUNTERS])
{
    if (counters->count == 0)
        return false;
    if (read_pages(counters, values))
        return true;
    /* Unlike read(), syscall() is no cancellation point. A pinned group that has lost the hardware
     * reads as the end of a file. */
    uint64_t group[1 + AREA_COUNTERS];
    size_t size = (size_t)counters->count * sizeof *group;
    int saved_errno = errno;
    long got = syscall(SYS_read, counters->fds[0], group, sizeof *group + size);
    errno = saved_errno;
    if (got != (long)(sizeof *group + size))
        return false;
    memcpy(values, group + 1, size);
    return true;
}

void smtmon_counters_close(ThreadCounters *counters, bool forked)
{
    if (!forked)
        unmap_pages(counters);
    for (int i = 0; i < counters->count; i++)
        syscall(SYS_close, counters->fds[i]);
    *counters = (ThreadCounters){0};
}
