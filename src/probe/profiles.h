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
    bool witness_only;      /* shows that the mode events count, but has no room beside them */
} ProfileEvent;

enum { PROFILE_EVENTS_MAX = 8 };

typedef struct {
    const char *name;
    /* The PMUs that it suits: libpfm4's names on POWER, and elsewhere Pmu.name. */
    const char *const *pmus;
    /* A raw event that the kernel must accept, or the next profile is tried. */
    uint64_t required;
    /* In the order of packing into groups, so that a share and its base come together. */
    ProfileEvent events[PROFILE_EVENTS_MAX + 1];
} Profile;

/* The last one, with no `pmus`, suits every processor. */
extern const Profile profiles[];

bool profile_suits(const Profile *profile, const char *kernel_pmu);
bool profile_encode(const ProfileEvent *event, EventCode *code, Error *error);
