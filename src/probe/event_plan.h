/* Decides, by asking the kernel, which events to count and in which groups. */
#pragma once

#include "probe/pmu.h"
#include "probe/profiles.h"
#include "probe/regions.h"

/* One event for each counter at most, and a helper for each extra one. */
enum { PLAN_EVENTS_MAX = COUNTER_LIMIT + METRIC_LIMIT - METRIC_FIRST_EXTRA };
enum { SOFTWARE_GROUP = 0 };

typedef struct {
    Counter counter;
    EventCode code;
    int group;
    unsigned kinds; /* a bit for each kind of core that has it */
    const char *name;
} PlannedEvent;

typedef struct {
    Pmu pmu;
    const Profile *profile; /* NULL without hardware events */
    PlannedEvent events[PLAN_EVENTS_MAX];
    int event_count;
    int group_count;  /* the software group and the hardware groups */
    bool regions_fit; /* markers can count cycles and instructions beside any one group */
    bool modes_count; /* the SMT mode events have been seen to count */
} EventPlan;

typedef struct {
    const char *extra_names[METRIC_LIMIT - METRIC_FIRST_EXTRA];
    int extra_count;
    bool region_counters; /* keep room for them, even if the other events must then take turns */
    bool whole_machine;   /* idle CPUs will be counted too */
} EventWishes;

/* Fills in the sources of the metrics that events count. Fails only for a bad extra event. */
bool event_plan_make(EventPlan *plan, const Pmu *pmu, const EventWishes *wishes, MetricSet *metrics,
                     Error *error);
const PlannedEvent *event_plan_find(const EventPlan *plan, Counter counter);
/* Whether any residency event is planned. */
bool event_plan_has_modes(const EventPlan *plan);
/* The events that the job's markers have room to count. */
RegionEvents event_plan_for_regions(const EventPlan *plan);
