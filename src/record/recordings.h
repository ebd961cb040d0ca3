/* All that a report or a chart needs of the files that the user names, but for their ticks. */
#pragma once

#include "analysis/region_totals.h"
#include "record/parts.h"

/* Start with all zero. */
typedef struct {
    RunList runs;
    MetricSet metrics;
    RegionTotals regions;
    struct Recording {
        char *path;
        dev_t device;
        ino_t inode;
        bool samples_only;      /* its runs were rebuilt from the samples */
        size_t copies;          /* of runs that were read elsewhere, and so dropped */
        char note[160];         /* what was cut off, or "" */
        long long unended_line; /* a last run that may or may not be whole; 0 if none */
    } * items;                  /* by Run.recording */
    int count;
} Recordings;

/* A path may be any part of a recording; a run that is in several is read once. */
bool recordings_read(Recordings *recordings, char *const *paths, int count, Error *error);
/* Puts a goal and requirements in place of those recorded; NULL keeps them.
 * Fails if they name a metric that no recording has. */
bool recordings_set_aim(Recordings *recordings, const char *goal, const char *require,
                        Error *error);
void recordings_free(Recordings *recordings);

/* Rebuilds runs from samples that have no runs file. They lack flags and the machine.
 */
bool runs_from_samples(CsvIn *in, int recording, RunList *runs, MetricSet *metrics, Error *error);
