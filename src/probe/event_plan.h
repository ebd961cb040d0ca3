/* Decides, by asking the kernel, which events to count and in which groups. */
#pragma once

#include "probe/pmu.h"
#include "probe/profiles.h"

enum { PLAN_EVENTS_MAX = PROFILE_EVENTS_MAX + 3 + METRIC_LIMIT - METRIC_FIRST_EXTRA };
enum { SOFTWARE_GROUP = 0 };

typedef struct {
    Counter counter;
    EventCode code;
    int group;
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
} EventWishes;

/* Fills in the sources of the metrics that events count. Fails only for a bad extra event. */
bool event_plan_make(EventPlan *plan, const EventWishes *wishes, MetricSet *metrics, Error *error);
const PlannedEvent *event_plan_find(const EventPlan *plan, Counter counter);
/* The events that the job's markers have room to count. Returns how many. */
int event_plan_for_regions(const EventPlan *plan, struct perf_event_attr *events, Metric *metrics);
