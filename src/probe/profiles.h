/* Which hardware events give the metrics on each processor. */
#pragma once

#include "model/counter.h"
#include "probe/event_names.h"

typedef struct {
    Counter counter;
    const char *name;
    /* If set, libpfm4 is not asked: it lacks some names, and puts some events on other counters. */
    uint64_t raw;
    const char *substitute; /* what it counts, where that is not quite the metric */
    bool
        trial_only; /* has no room in the group, but can show at the start that mode events count */
} ProfileEvent;

typedef struct {
    const char *name;
    /* The PMUs that it suits: values of Pmu.name, in lower case. */
    const char *const *pmus;
    /* A raw event that the kernel must accept, or the next profile is tried. */
    uint64_t required;
    /* Its cycles include the idle loop, so the next profile is used to watch the whole machine. */
    bool jobs_only;
    /* In the order of packing into groups, so that a share and its base come together. */
    const ProfileEvent *events;
    int event_count;
} Profile;

/* The last one, with no `pmus`, suits every processor. */
extern const Profile profiles[];

/* Whether `pmu`, as a profile spells it, is the machine's. */
bool profile_names_pmu(const char *pmu, const char *kernel_pmu);
bool profile_suits(const Profile *profile, const char *kernel_pmu);
bool profile_encode(const ProfileEvent *event, EventCode *code, Error *error);
