/* Asks the kernel about events by opening them, on each kind of core. */
#pragma once

#include "probe/pmu.h"

typedef struct {
    EventCode code;
    unsigned kinds; /* a bit for each kind of core that is to count it */
} TrialEvent;

typedef struct {
    TrialEvent events[GROUP_EVENTS_MAX];
    int count;
} Trial;

/* A bit for each kind of core that accepts the group for a job. With 0, errno says why. */
unsigned trial_kinds(const Pmu *pmu, const Trial *trial);
/* Whether the group gets onto the counters of every kind of core, opened as a run will open it. */
bool trial_fits(const Pmu *pmu, const Trial *trial);
/* Whether any of the events counts while this thread spins for a moment. */
bool trial_counts(const Pmu *pmu, const Trial *trial);

static inline void trial_add(Trial *trial, const EventCode *code, unsigned kinds)
{
    trial->events[trial->count++] = (TrialEvent){*code, kinds};
}
