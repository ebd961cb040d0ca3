/* What the kernel lets this process count, and the perf_event_open call itself. */
#pragma once

#include <linux/perf_event.h>

#include "base/cpuset.h"
#include "probe/event_names.h"

typedef enum { ACCESS_NONE, ACCESS_USER_MODE, ACCESS_OWN_TASKS, ACCESS_CPU_WIDE } PerfAccess;

typedef struct {
    PerfAccess access;
    int refusal;        /* errno, with ACCESS_NONE */
    long long paranoid; /* kernel.perf_event_paranoid */
    bool has_hardware;
    char name[32]; /* the kernel's name for the PMU, "zen", "arm" or "" */
    /* The efficiency cores of an Intel hybrid have a PMU of their own. */
    CpuSet atom_cpus;
    uint32_t atom_type;
} Pmu;

enum { GROUP_EVENTS_MAX = 32 };

typedef struct {
    uint64_t count, enabled, running, values[GROUP_EVENTS_MAX];
} GroupReading;

void pmu_detect(Pmu *pmu);
/* Why events cannot be opened at all, in a few words. */
char *pmu_refusal(const Pmu *pmu, char *text, size_t size);
/* The command or advice that gives full access, or "". */
const char *pmu_access_fix(const Pmu *pmu);

struct perf_event_attr pmu_attributes(const Pmu *pmu, const EventCode *code);
int pmu_open(const struct perf_event_attr *attributes, int pid, int cpu, int leader,
             unsigned long flags);
/* Reads a group of `count` events. False, with errno, on failure. */
bool pmu_read(int leader, int count, GroupReading *reading);
