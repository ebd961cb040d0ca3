#include <stdlib.h>

#include "cli/plotter.h"
#include "cli/report_request.h"
#include "cli/subcommands.h"

static int report(const ReportRequest *request, int argc, char **argv)
{
    Error error, no_charts;
    bool wants_charts = request->plots || request->format == REPORT_HTML;
    if (wants_charts)
        plotter_exec("report", argc, argv, &no_charts);
    if (!report_request_run(request, NULL, &error))
        return error_print(&error, EXIT_FAILURE);
    if (!wants_charts)
        return EXIT_SUCCESS;
    error_set(&error, "no charts: %s", no_charts.message);
    return error_print(&error, request->plots ? EXIT_FAILURE : EXIT_SUCCESS);
}

int report_main(int argc, char **argv)
{
    ReportRequest request;
    Error error;
    int status = report_request_parse(&request, argc, argv, &error)
                     ? report(&request, argc, argv)
                     : error_print(&error, EXIT_USAGE);
    report_request_free(&request);
    return status;
}
