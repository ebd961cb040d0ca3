/* A thread's own counters. The functions carry the library's prefix because a static
 * link cannot hide them. */
#pragma once

#include <stdbool.h>

#include "marker/area.h"

typedef struct {
    int count;
    int fds[AREA_COUNTERS];
    /* All set if user space may read the counters, otherwise all NULL. */
    struct perf_event_mmap_page *pages[AREA_COUNTERS];
} CounterGroup;

typedef struct {
    int count;       /* of events. 0: none was asked for, or they cannot be had */
    int group_count; /* one for each kind of core */
    CounterGroup groups[AREA_PMUS];
} ThreadCounters;

void smtmon_counters_open(ThreadCounters *counters, const MarkerArea *area);
/* Keeps errno. */
bool smtmon_counters_read(const ThreadCounters *counters, uint64_t values[AREA_COUNTERS]);
/* A forked child inherits the descriptors, but the kernel leaves it no pages to unmap. */
void smtmon_counters_close(ThreadCounters *counters, bool forked);

/* The protocol of linux/perf_event.h. False while the event is off the hardware. */
static inline bool counter_page_read(const volatile struct perf_event_mmap_page *page,
                                     uint64_t (*read_register)(uint32_t), uint64_t *value)
{
    uint32_t sequence;
    do {
        sequence = page->lock;
        atomic_signal_fence(memory_order_seq_cst);
        uint32_t index = page->index;
        if (!page->cap_user_rdpmc || index == 0)
            return false;
        int spare_bits = 64 - page->pmc_width;
        int64_t extended = (int64_t)(read_register(index - 1) << spare_bits) >> spare_bits;
        *value = (uint64_t)page->offset + (uint64_t)extended;
        atomic_signal_fence(memory_order_seq_cst);
    } while (page->lock != sequence);
    return true;
}
