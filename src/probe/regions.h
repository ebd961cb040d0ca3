/* smtmon's side of the markers: the memory that it shares with one run's job. */
#pragma once

#include "base/error.h"
#include "model/region.h"
#include "probe/pmu.h"

typedef struct RegionProbe RegionProbe;

/* What each marked thread counts for itself. With a count of 0, regions have only their time. */
typedef struct {
    int count;
    /* Only their type, config and exclude_* fields matter. The group is pinned, so its counts are
     * exact or missing, and it takes the hardware before any group that is not pinned. */
    struct perf_event_attr events[REGION_COUNTERS_MAX];
    Metric metrics[REGION_COUNTERS_MAX];
    int pmu_count; /* 0 unless there are several kinds of core */
    uint32_t pmu_types[CORE_KINDS_MAX];
} RegionEvents;

RegionProbe *region_probe_open(const RegionEvents *events, Error *error);
/* Close-on-exec. The job must inherit it, with its number in SMTMON_MARKER_FD. */
int region_probe_fd(const RegionProbe *probe);
/* NAN if never reported. */
double region_probe_progress_pct(const RegionProbe *probe);
/* Until the job has ended, the time of a region includes a call still under way; after that, such
 * a call is unbalanced. The table's memory is the probe's, and lasts until the next read. */
void region_probe_read(RegionProbe *probe, bool job_ended, RegionTable *table);
/* Accepts NULL. */
void region_probe_close(RegionProbe *probe);
