/* The memory that smtmon shares with every marked process of a run. It outlives them, so a crash
 * loses nothing. Jobs keep the library that they were built with: moving a field needs a new magic.
 */
#pragma once

#include <fcntl.h>
#include <linux/perf_event.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>

#define AREA_VARIABLE "SMTMON_MARKER_FD"
#define AREA_FILE_NAME "smtmon-markers"
#define AREA_MAGIC UINT64_C(0x316b72616d746d73) /* "smtmark1" */
/* With its size fixed, no job can make smtmon's reads fault. */
#define AREA_SEALS (F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL)

enum {
    AREA_RECORDS = 1 << 17,
    AREA_NAME_MAX = 64,
    AREA_COUNTERS = 4,
    AREA_PMUS = 4,
    AREA_PROGRESS_STEPS = 10000,
    AREA_LINE = 128, /* POWER's cache line, and the pair of lines that x86 fetches together */
};

/* One region in one thread, which alone writes it. */
typedef struct {
    alignas(AREA_LINE) _Atomic uint64_t calls;
    _Atomic uint64_t time_ns;
    _Atomic uint64_t counts[AREA_COUNTERS];
    _Atomic uint64_t open;      /* begins that wait for their end */
    _Atomic uint64_t origin_ns; /* while open, the time so far is the clock minus this */
    _Atomic uint64_t unbalanced;
    _Atomic uint32_t uncounted; /* not 0: the counters missed a call */
    _Atomic uint32_t thread;    /* from 1; stored last, to publish the record */
    char name[AREA_NAME_MAX];
} AreaRecord;

typedef struct {
    uint64_t magic;
    uint32_t event_count;
    /* The start of each perf_event_attr, which is the same under all kernel headers. */
    unsigned char events[AREA_COUNTERS][PERF_ATTR_SIZE_VER1];
    /* Where there are several kinds of core, a group counts on one kind only. Otherwise 0. */
    uint32_t pmu_count, pmu_types[AREA_PMUS];

    alignas(AREA_LINE) _Atomic uint32_t progress; /* steps done, plus 1; 0 before any report */

    alignas(AREA_LINE) _Atomic uint64_t claimed; /* records; may pass AREA_RECORDS */
    _Atomic uint64_t dropped;
    _Atomic uint32_t threads;

    AreaRecord records[AREA_RECORDS];
} MarkerArea;

/* For a job: maps its run's area. NULL outside smtmon. */
MarkerArea *smtmon_area_find(void);

#define area_load(field) atomic_load_explicit(&(field), memory_order_relaxed)
#define area_store(field, value) atomic_store_explicit(&(field), value, memory_order_relaxed)
