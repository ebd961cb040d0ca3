/* Writes a recording, a whole tick or run at a time. */
#pragma once

#include <sys/types.h>

#include "base/error.h"
#include "model/region.h"
#include "model/run.h"
#include "model/sample.h"
#include "model/topology.h"

typedef enum { EXISTING_REFUSE, EXISTING_REPLACE, EXISTING_RESUME } ExistingPolicy;

typedef struct {
    const char *path; /* "-", a pipe or a device gets the samples alone */
    ExistingPolicy existing;
    uid_t owner; /* of the files that it creates; -1 leaves them as they are */
    gid_t group;
} RecorderOptions;

typedef struct Recorder Recorder;

Recorder *recorder_open(const RecorderOptions *options, const MetricSet *metrics, Error *error);
/* The highest run number in a resumed recording's samples, finished or not. */
int recorder_last_run(const Recorder *recorder);
bool recorder_add_sample(Recorder *recorder, const Sample *sample, const Topology *topology,
                         Error *error);
bool recorder_add_run(Recorder *recorder, const RunRow *run, const RegionTable *regions,
                      Error *error);
/* Removes the files that it created if nothing was recorded. Accepts NULL. */
bool recorder_close(Recorder *recorder, Error *error);
