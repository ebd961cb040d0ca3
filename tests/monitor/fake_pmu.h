/* Stands in, at link time, for the kernel's side of probe/pmu.h. */
#pragma once

#include "probe/pmu.h"

enum { FAKE_GROUP_MAX = 16 };

typedef struct {
    int cpu, count;
    struct perf_event_attr events[FAKE_GROUP_MAX];
    uint64_t enabled, running, value; /* what a read gives; the same value for every event */
    int failures;                     /* reads that fail with ECHILD first */
} FakeGroup;

typedef struct {
    Pmu pmu;
    /* Whether a group may take one more event. */
    bool (*accepts)(const FakeGroup *group, const struct perf_event_attr *event);
    uint64_t trial_value;  /* what events count in a trial on the own thread */
    FakeGroup *opened[64]; /* on CPUs, in order */
    int opened_count;
} FakePmu;

extern FakePmu fake;
