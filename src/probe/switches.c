#include "probe/switches.h"

#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "probe/pmu.h"

enum { RING_BYTES = 32 * 1024 };

typedef struct {
    struct perf_event_header header;
    uint32_t other_pid, other_tid;
    uint32_t pid, tid;
    uint64_t time;
} SwitchRecord;

typedef struct {
    int cpu, fd;
    struct perf_event_mmap_page *page;
    uint64_t head, tail;
    bool state_known, state_guessed, spoiled;
} Ring;

typedef struct {
    Ring rings[CORE_THREADS_MAX];
    Overlap overlap;
} Core;

struct Switches {
    Core *cores;
    int core_count;
    int *core_of; /* by CPU number; UNKNOWN for a CPU alone on its core */
    int epoll_fd;
    size_t page_bytes, ring_bytes;
};

static bool open_ring(Switches *switches, Ring *ring, int cpu)
{
    const struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = PERF_TYPE_SOFTWARE,
        .config = PERF_COUNT_SW_DUMMY,
        .sample_period = 1,
        .sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME,
        .sample_id_all = true,
        .context_switch = true,
        .use_clockid = true,
        .clockid = CLOCK_MONOTONIC,
        .watermark = true,
        .wakeup_watermark = (uint32_t)switches->ring_bytes / 2,
    };
    *ring = (Ring){.cpu = cpu, .fd = pmu_open(&attributes, -1, cpu, -1, 0)};
    void *page = mmap(NULL, switches->page_bytes + switches->ring_bytes, PROT_READ | PROT_WRITE,
                      MAP_SHARED, ring->fd, 0);
    if (page == MAP_FAILED)
        return false;
    ring->page = page;
    struct epoll_event interest = {.events = EPOLLIN | EPOLLET};
    return epoll_ctl(switches->epoll_fd, EPOLL_CTL_ADD, ring->fd, &interest) == 0;
}

static bool open_core(Switches *switches, const Topology *topology, int first, int end)
{
    int online[CORE_THREADS_MAX], count = 0;
    for (int i = first; i < end && count < CORE_THREADS_MAX; i++)
        if (topology->cpus[topology->order[i]].online)
            online[count++] = topology->order[i];
    if (count < 2)
        return true;
    Core *core = &switches->cores[switches->core_count++];
    for (int i = 0; i < count; i++) {
        switches->core_of[online[i]] = switches->core_count - 1;
        if (!open_ring(switches, &core->rings[core->overlap.threads++], online[i]))
            return false;
    }
    core->overlap.now_ns = clock_ns(CLOCK_MONOTONIC);
    return true;
}

Switches *switches_open(const Topology *topology, int other_fd)
{
    Switches *switches = must_calloc(1, sizeof *switches);
    switches->cores = must_calloc((size_t)topology->core_count, sizeof(Core));
    switches->core_of = must_calloc((size_t)topology->cpu_limit, sizeof(int));
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++)
        switches->core_of[cpu] = UNKNOWN;
    switches->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    if (other_fd >= 0)
        epoll_ctl(switches->epoll_fd, EPOLL_CTL_ADD, other_fd,
                  &(struct epoll_event){.events = EPOLLIN});
    switches->page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    switches->ring_bytes = switches->page_bytes > RING_BYTES ? switches->page_bytes : RING_BYTES;
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        if (!open_core(switches, topology, first, end)) {
            switches_close(switches);
            return NULL;
        }
    }
    return switches;
}

int switches_fd(const Switches *switches)
{
    return switches->epoll_fd;
}

/* Records are multiples of 8 bytes long, and may wrap around the end of the ring. */
static void copy_record(const Switches *switches, const Ring *ring, SwitchRecord *record)
{
    const char *data = (const char *)ring->page + switches->page_bytes;
    for (size_t at = 0; at < sizeof *record; at += 8)
        memcpy((char *)record + at, data + ((ring->tail + at) & (switches->ring_bytes - 1)), 8);
}

static bool peek(const Switches *switches, Ring *ring, SwitchRecord *record)
{
    for (; ring->tail < ring->head; ring->tail += record->header.size) {
        copy_record(switches, ring, record);
        if (record->header.type == PERF_RECORD_SWITCH_CPU_WIDE)
            return true;
    }
    return false;
}

/* Process 0 is the idle task. */
static bool is_busy(const SwitchRecord *record, bool after)
{
    bool leaving = record->header.misc & PERF_RECORD_MISC_SWITCH_OUT;
    return (leaving == after ? record->other_pid : record->pid) != 0;
}

/* Until a CPU's first switch, its state is a guess. A wrong guess spoils its core's tick. */
static void learn_state(Core *core, int thread, bool busy)
{
    Ring *ring = &core->rings[thread];
    if (ring->state_guessed && busy != (core->overlap.busy >> thread & 1))
        for (int i = 0; i < core->overlap.threads; i++)
            core->rings[i].spoiled = true;
    overlap_set_busy(&core->overlap, thread, busy);
    ring->state_known = true;
    ring->state_guessed = false;
}

static void drain_core(const Switches *switches, Core *core, int64_t now_ns)
{
    SwitchRecord next[CORE_THREADS_MAX];
    bool has_next[CORE_THREADS_MAX], spoiled = false;
    int threads = core->overlap.threads;
    for (int i = 0; i < threads; i++) {
        Ring *ring = &core->rings[i];
        ring->head = __atomic_load_n(&ring->page->data_head, __ATOMIC_ACQUIRE);
        bool full = ring->head - ring->tail + 2 * sizeof(SwitchRecord) >= switches->ring_bytes;
        has_next[i] = peek(switches, ring, &next[i]);
        if (has_next[i])
            learn_state(core, i, is_busy(&next[i], false));
        spoiled |= full;
        ring->state_known &= !full;
        ring->state_guessed = !ring->state_known;
    }
    for (;;) {
        int first = -1;
        for (int i = 0; i < threads; i++)
            if (has_next[i] && (first < 0 || next[i].time < next[first].time))
                first = i;
        if (first < 0)
            break;
        overlap_advance(&core->overlap, (int64_t)next[first].time);
        overlap_set_busy(&core->overlap, first, is_busy(&next[first], true));
        core->rings[first].tail += next[first].header.size;
        has_next[first] = peek(switches, &core->rings[first], &next[first]);
    }
    overlap_advance(&core->overlap, now_ns);
    for (int i = 0; i < threads; i++) {
        core->rings[i].spoiled |= spoiled;
        __atomic_store_n(&core->rings[i].page->data_tail, core->rings[i].tail, __ATOMIC_RELEASE);
    }
}

void switches_drain(Switches *switches)
{
    struct epoll_event ready[64];
    while (epoll_wait(switches->epoll_fd, ready, COUNT_OF(ready), 0) == COUNT_OF(ready))
        continue;
    int64_t now_ns = clock_ns(CLOCK_MONOTONIC);
    for (int core = 0; core < switches->core_count; core++)
        drain_core(switches, &switches->cores[core], now_ns);
}

static int thread_of(const Core *core, int cpu)
{
    int thread = 0;
    while (core->rings[thread].cpu != cpu)
        thread++;
    return thread;
}

void switches_guess_state(Switches *switches, int cpu, bool busy)
{
    if (switches->core_of[cpu] == UNKNOWN)
        return;
    Core *core = &switches->cores[switches->core_of[cpu]];
    int thread = thread_of(core, cpu);
    if (!core->rings[thread].state_known)
        learn_state(core, thread, busy);
}

bool switches_take(Switches *switches, int cpu, double mode_seconds[SMT_MODES])
{
    memset(mode_seconds, 0, SMT_MODES * sizeof *mode_seconds);
    if (switches->core_of[cpu] == UNKNOWN) {
        mode_seconds[0] = 1;
        return true;
    }
    Core *core = &switches->cores[switches->core_of[cpu]];
    int thread = thread_of(core, cpu);
    Ring *ring = &core->rings[thread];
    overlap_take(&core->overlap, thread, mode_seconds);
    bool whole = !ring->spoiled;
    ring->spoiled = false;
    return whole;
}

void switches_close(Switches *switches)
{
    if (!switches)
        return;
    for (const Core *core = switches->cores; core < switches->cores + switches->core_count;
         core++) {
        for (const Ring *ring = core->rings; ring < core->rings + core->overlap.threads; ring++) {
            if (ring->page)
                munmap(ring->page, switches->page_bytes + switches->ring_bytes);
            close(ring->fd);
        }
    }
    close(switches->epoll_fd);
    free(switches->cores);
    free(switches->core_of);
    free(switches);
}
