/* The report on a set of runs. doc/report.md explains it. */
#pragma once

#include <stdio.h>

#include "record/recordings.h"

typedef enum { REPORT_TEXT, REPORT_MARKDOWN, REPORT_JSON, REPORT_FORMATS } ReportFormat;

/* For runs held in memory, pass &(Recordings){.runs = runs, .metrics = metrics}, with .regions if
 * there are any. Fails only if `out` cannot be written. */
bool report_print(FILE *out, const Recordings *recordings, ReportFormat format, Error *error);
