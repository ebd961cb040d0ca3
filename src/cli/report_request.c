#include "cli/report_request.h"

#include <getopt.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/memory.h"

static const char usage[] =
    "Usage: smtmon report [OPTIONS] FILE.csv...\n"
    "Says which setting was fastest, which took least energy, and how to apply it.\n"
    "\n";
static const char epilogue[] =
    "\n"
    "FILE.csv is any file of a recording, or a table with the columns smt, threads and\n"
    "elapsed_s; - is standard input. Different commands and hosts are set side by side.\n";

bool option_report_format(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    static const char *const names[REPORT_FORMATS] = {"text", "markdown", "html", "json"};
    return choice_among(value, names, REPORT_FORMATS, field, error);
}

static bool set_apply(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    return choice_in_table(value, apply_forms, APPLY_FORMS, field, error);
}

#define AT(field) .offset = offsetof(ReportRequest, field)

static const OptionRow rows[] = {
    {"format", "FORMAT", "text (the default), markdown, html (one page, with the charts) or json",
     option_report_format, AT(format)},
    {"plots", "DIR", "also draw the charts, as JPEG and SVG, in DIR", option_text, AT(plots)},
    {"apply", "FORM", "print only how to apply the verdict: shell, systemd or slurm", set_apply,
     AT(apply)},
    {"goal", "GOAL", "time, energy, balance, max:NAME or min:NAME, in place of the recorded goal",
     option_text, AT(goal)},
    {"require", "TEST", "such as 'p99<30', in place of the recorded ones; '' for none",
     option_joined, AT(require)},
};

static bool check_together(const ReportRequest *request, Error *error)
{
    if (!request->path_count)
        return error_set(error, "report needs a recording; make one with smtmon --record FILE.csv");
    if (request->apply != APPLY_FORMS && (request->plots || request->format != REPORT_TEXT))
        return error_set(error,
                         "--apply prints a file of its own, so it takes no --format or --plots");
    for (int i = 0; request->plots && i < request->path_count; i++) {
        struct stat status;
        const char *path = request->paths[i];
        if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
            return error_set(error, "--plots reads the recording again, so it cannot be a pipe");
    }
    return true;
}

bool report_request_parse(ReportRequest *request, int argc, char **argv, Error *error)
{
    OptionTable table = {"smtmon report", usage, epilogue, rows, .count = COUNT_OF(rows)};
    *request = (ReportRequest){.apply = APPLY_FORMS};
    if (!option_table_parse(&table, request, argc, argv, error))
        return false;
    request->paths = argv + optind;
    request->path_count = argc - optind;
    return check_together(request, error);
}

static void warn_of_unended_lines(const Recordings *recordings)
{
    for (const struct Recording *file = recordings->items;
         file < recordings->items + recordings->count; file++) {
        Error warning;
        if (file->unended_line) {
            error_set(&warning, "%s, line %lld: there is no line end, but it was read as complete",
                      file->path, file->unended_line);
            error_print(&warning, EXIT_SUCCESS);
        }
    }
}

static bool print(const ReportRequest *request, const Recordings *recordings,
                  const StudyList *studies, ChartDrawer *draw, Error *error)
{
    if (request->apply != APPLY_FORMS)
        return apply_print(stdout, studies, request->apply, error);
    ReportCharts charts = {0};
    bool drawn = !draw || draw(request, recordings, studies, &charts, error);
    bool printed =
        report_print_studies(stdout, recordings, studies, &charts, request->format, error);
    for (PagePicture *chart = charts.items; charts.count--; chart++) {
        free(chart->title);
        free(chart->path);
        free(chart->svg);
    }
    free(charts.items);
    return drawn && printed;
}

bool report_request_run(const ReportRequest *request, ChartDrawer *draw, Error *error)
{
    Recordings recordings = {0};
    StudyList studies = {0};
    /* The page says that it is UTF-8, whatever the terminal is. */
    setlocale(LC_CTYPE, request->format == REPORT_HTML ? "C.UTF-8" : "");
    bool ok = recordings_read(&recordings, request->paths, request->path_count, error) &&
              recordings_set_aim(&recordings, request->goal, request->require, error);
    if (ok) {
        study_list_build(&studies, &recordings.runs);
        ok = print(request, &recordings, &studies, draw, error);
        warn_of_unended_lines(&recordings);
    }
    study_list_free(&studies);
    recordings_free(&recordings);
    return ok;
}

void report_request_free(ReportRequest *request)
{
    free(request->require);
}
