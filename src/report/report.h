/* The report on a set of runs. doc/report.md explains it. */
#pragma once

#include <stdio.h>

#include "record/recordings.h"
#include "report/page.h"

typedef enum {
    REPORT_TEXT = PAGE_TEXT,
    REPORT_MARKDOWN = PAGE_MARKDOWN,
    REPORT_HTML = PAGE_HTML,
    REPORT_JSON,
    REPORT_FORMATS
} ReportFormat;

typedef struct {
    PagePicture *items;
    size_t count;
} ReportCharts;

/* For runs held in memory, pass &(Recordings){.runs = runs, .metrics = metrics}, with .regions if
 * there are any. Fails only if `out` cannot be written. */
bool report_print(FILE *out, const Recordings *recordings, ReportFormat format, Error *error);
/* The same of studies that have been built, with their charts. */
bool report_print_studies(FILE *out, const Recordings *recordings, const StudyList *studies,
                          const ReportCharts *charts, ReportFormat format, Error *error);
