/* Reads FILE.runs.csv. */
#pragma once

#include "model/run.h"
#include "record/csv_in.h"

/* Appends the runs of a recording, given the path of its samples or of its runs, and adds what
 * they measured to `metrics`. Start both with all zero. A last line that was cut off is ignored;
 * one that lacks only its line end is read. */
bool runs_read(const char *path, RunList *runs, MetricSet *metrics, Error *error);

/* The same from an open runs file. Each run gets `recording`. */
bool runs_read_rows(CsvIn *in, int recording, RunList *runs, MetricSet *metrics, Error *error);
