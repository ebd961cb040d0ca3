/* A recording is three files: FILE.csv, FILE.runs.csv and FILE.regions.csv. */
#pragma once

typedef enum { PART_SAMPLES, PART_RUNS, PART_REGIONS, RECORDING_PARTS } RecordingPart;

/* The path of one part, from the path of the samples. The caller frees it. */
char *recording_path(const char *samples_path, RecordingPart part);
