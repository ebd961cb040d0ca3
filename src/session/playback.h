/* A place in a recording, and the snapshot that shows it. It knows nothing of clocks or keys. */
#pragma once

#include "analysis/tick_sum.h"
#include "model/snapshot.h"
#include "record/parts.h"
#include "record/regions_reader.h"
#include "record/samples_reader.h"

typedef struct {
    Snapshot *snapshot;
    Topology topology;
    MetricSet metrics;
    RunList runs; /* all of them; the snapshot's list is the start of this one */
    Parts parts;
    SamplesReader samples;
    RegionsReader regions;
    TickSum sum;
    bool sum_whole;     /* it began with the run */
    int64_t tick_bytes; /* the most that a tick has taken in the file */
} Playback;

/* Stands at the first tick. Close it even if this fails. */
bool playback_open(Playback *playback, const char *path, Error *error);
void playback_close(Playback *playback);

/* One tick on. At the end it sets snapshot->replay.ended. */
bool playback_step(Playback *playback, Error *error);
/* To the first tick at or after `key`, or else to the end. What it shows there does not depend on
 * where it was. */
bool playback_go(Playback *playback, TickKey key, Error *error);
/* To so many seconds after the start of a run. More than the run lasts, or not above zero, lead
 * into the runs after or before it. */
bool playback_go_seconds(Playback *playback, int run, double seconds, Error *error);
/* To the start of a later or an earlier run. */
bool playback_skip_runs(Playback *playback, int count, Error *error);
