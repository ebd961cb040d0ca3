#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/choice.h"
#include "base/install.h"
#include "base/memory.h"
#include "cli/option_table.h"
#include "cli/subcommands.h"
#include "report/report.h"

static const char usage[] =
    "Usage: smtmon report [OPTIONS] FILE.csv...\n"
    "Says which setting was fastest, which took least energy, and how to apply it.\n"
    "\n";
static const char epilogue[] =
    "\n"
    "FILE.csv is any file of a recording, or a table with the columns smt, threads and\n"
    "elapsed_s; - is standard input. Different commands and hosts are set side by side.\n";

typedef struct {
    ReportFormat format;
    const char *plots;
    const char *goal; /* NULL: as recorded */
    char *require;    /* the same */
    char **paths;
    int path_count;
} Request;

static bool set_format(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    static const char *const names[REPORT_FORMATS] = {"text", "markdown", "json"};
    return choice_among(value, names, REPORT_FORMATS, field, error);
}

#define AT(field) .offset = offsetof(Request, field)

static const OptionRow rows[] = {
    {"format", "FORMAT", "text (the default), markdown or json", set_format, AT(format)},
    {"plots", "DIR", "also draw the charts, as JPEG and SVG, in DIR", option_text, AT(plots)},
    {"goal", "GOAL", "time, energy, balance, max:NAME or min:NAME, in place of the recorded goal",
     option_text, AT(goal)},
    {"require", "TEST", "such as 'p99<30', in place of the recorded ones; '' for none",
     option_joined, AT(require)},
};

static bool check_paths(const Request *request, Error *error)
{
    if (!request->path_count)
        return error_set(error, "report needs a recording; make one with smtmon --record FILE.csv");
    for (int i = 0; request->plots && i < request->path_count; i++) {
        struct stat status;
        const char *path = request->paths[i];
        if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
            return error_set(error, "--plots reads the recording again, so it cannot be a pipe");
    }
    return true;
}

static bool print(const Request *request, Error *error)
{
    Recordings recordings = {0};
    bool ok = recordings_read(&recordings, request->paths, request->path_count, error) &&
              recordings_set_aim(&recordings, request->goal, request->require, error) &&
              report_print(stdout, &recordings, request->format, error);
    for (int i = 0; ok && i < recordings.count; i++) {
        Error warning;
        if (recordings.items[i].unended_line) {
            error_set(&warning, "%s, line %lld: there is no line end, but it was read as complete",
                      recordings.items[i].path, recordings.items[i].unended_line);
            error_print(&warning, EXIT_SUCCESS);
        }
    }
    recordings_free(&recordings);
    return ok;
}

/* The charts are another program's work, which keeps cairo out of smtmon's start-up. Returns only
 * if that cannot be started. */
static void become_plotter(const Request *request, Error *error)
{
    char *program = install_find("smtmon-plot", error);
    if (!program)
        return;
    const char **arguments = must_calloc((size_t)request->path_count + 9, sizeof(char *)),
               **next = arguments;
    *next++ = program;
    *next++ = "charts";
    if (request->goal) {
        *next++ = "--goal";
        *next++ = request->goal;
    }
    if (request->require) {
        *next++ = "--require";
        *next++ = request->require;
    }
    *next++ = "--";
    *next++ = request->plots;
    memcpy(next, request->paths, (size_t)request->path_count * sizeof(char *));
    execv(program, (char **)arguments);
    error_errno(error, "cannot run %s", program);
    free(arguments);
    free(program);
}

static int report(Request *request, int argc, char **argv, Error *error)
{
    OptionTable table = {"smtmon report", usage, epilogue, rows, .count = COUNT_OF(rows)};
    if (!option_table_parse(&table, request, argc, argv, error))
        return EXIT_USAGE;
    request->paths = argv + optind;
    request->path_count = argc - optind;
    if (!check_paths(request, error))
        return EXIT_USAGE;
    if (!print(request, error))
        return EXIT_FAILURE;
    if (request->plots)
        become_plotter(request, error);
    return request->plots ? EXIT_FAILURE : EXIT_SUCCESS;
}

int report_main(int argc, char **argv)
{
    Request request = {0};
    Error error;
    int status = report(&request, argc, argv, &error);
    free(request.require);
    return status == EXIT_SUCCESS ? status : error_print(&error, status);
}
