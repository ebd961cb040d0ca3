/* What the kernel lets this process count, and the perf_event_open call itself. */
#pragma once

#include <linux/perf_event.h>

#include "model/topology.h"
#include "probe/event_names.h"

typedef enum { ACCESS_NONE, ACCESS_USER_MODE, ACCESS_OWN_TASKS, ACCESS_CPU_WIDE } PerfAccess;

enum { CORE_KINDS_MAX = 4, ALL_KINDS = (1 << CORE_KINDS_MAX) - 1 };

/* On Intel's hybrids and Arm's big.LITTLE, each kind of core has a PMU of its own. */
typedef struct {
    char name[32]; /* such as "P-cores" */
    uint32_t type;
    CpuSet cpus; /* those that were online at the start */
} CoreKind;

typedef struct {
    PerfAccess access;
    int refusal;        /* errno, with ACCESS_NONE */
    long long paranoid; /* kernel.perf_event_paranoid */
    bool has_hardware;
    char name[32];  /* the kernel's name for the PMU, "zen", "arm" or "" */
    int kind_count; /* `kinds` is filled in only if there are several */
    CoreKind kinds[CORE_KINDS_MAX];
} Pmu;

enum { GROUP_EVENTS_MAX = 32 };

typedef struct {
    uint64_t count, enabled, running, values[GROUP_EVENTS_MAX];
} GroupReading;

void pmu_detect(Pmu *pmu, const char *root, const Platform *platform);
int pmu_kind_of(const Pmu *pmu, int cpu);
/* False for an Intel raw code on any but the P-cores, where it would be another event. */
bool pmu_understands(const Pmu *pmu, const EventCode *code, int kind);
/* Why events cannot be opened at all, in a few words. */
char *pmu_refusal(const Pmu *pmu, char *text, size_t size);
/* The command or advice that gives full access, or "". */
const char *pmu_access_fix(const Pmu *pmu);

struct perf_event_attr pmu_attributes(const Pmu *pmu, const EventCode *code, int kind);
int pmu_open(const struct perf_event_attr *attributes, int pid, int cpu, int leader,
             unsigned long flags);
/* Reads a group of `count` events. False, with errno, on failure. */
bool pmu_read(int leader, int count, GroupReading *reading);
