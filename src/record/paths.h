/* A recording is three files: FILE.csv, FILE.runs.csv and FILE.regions.csv. */
#pragma once

typedef enum { PART_SAMPLES, PART_RUNS, PART_REGIONS, RECORDING_PARTS } RecordingPart;

/* The path of one part, from the path of the samples. The caller frees it. */
char *recording_path(const char *samples_path, RecordingPart part);
/* The samples file of another recording that has one of the same files, or NULL. The caller frees
 * it. */
char *recording_that_shares_a_part(const char *samples_path);
