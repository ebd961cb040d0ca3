/* The recording of a live session: given by --record, or switched on and off from the screen. */
#pragma once

#include "model/snapshot.h"
#include "session/options.h"

typedef struct {
    const Options *options;
    const Topology *topology;
    const MetricSet *metrics;
    Snapshot *snapshot;
    bool essential; /* a failed write ends the session; on the screen it only ends the recording */

    Recorder *recorder; /* NULL while nothing is recorded */
    char name[64];      /* of one that a key started */
    time_t name_second;
    bool incomplete;
} LiveRecording;

bool live_recording_start(LiveRecording *recording, const char *path, Error *error);
/* Starts one under a new name, with the `earlier` runs but not their samples, or stops it. Says
 * which in the snapshot's notice. */
void live_recording_toggle(LiveRecording *recording, const RunList *earlier);
/* Writes the report as HTML beside the recording, or beside a new one of `runs`. Says so in the
 * snapshot's notice. */
void live_recording_save_report(LiveRecording *recording, const RunList *runs);
bool live_recording_add_sample(LiveRecording *recording, const Sample *sample, Error *error);
bool live_recording_add_run(LiveRecording *recording, const RunRow *run, const RegionTable *regions,
                            Error *error);
/* Also fails if a write failed earlier. */
bool live_recording_close(LiveRecording *recording, Error *error);
