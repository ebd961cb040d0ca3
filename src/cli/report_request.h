/* smtmon report, from its arguments to its output. smtmon-plot runs it too, when charts are wanted,
 * so that smtmon itself never loads cairo. */
#pragma once

#include "base/option_table.h"
#include "report/apply.h"
#include "report/report.h"

typedef struct {
    ReportFormat format;
    ApplyForm apply;   /* APPLY_FORMS if not asked for */
    const char *plots; /* the folder, or NULL */
    const char *goal;  /* NULL: as recorded */
    char *require;     /* the same */
    char **paths;
    int path_count;
} ReportRequest;

/* Draws the charts that the request wants. The report is printed whatever the result. */
typedef bool ChartDrawer(const ReportRequest *request, const Recordings *recordings,
                         const StudyList *studies, ReportCharts *charts, Error *error);

/* For a ReportFormat. */
OptionSetter option_report_format;

/* Free the request whatever the result. */
bool report_request_parse(ReportRequest *request, int argc, char **argv, Error *error);
/* `draw` may be NULL. */
bool report_request_run(const ReportRequest *request, ChartDrawer *draw, Error *error);
void report_request_free(ReportRequest *request);
