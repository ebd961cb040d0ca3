#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/install.h"
#include "base/memory.h"
#include "cli/subcommands.h"
#include "report/report.h"

static const char usage[] =
    "Usage: smtmon report [OPTIONS] FILE.csv...\n"
    "Says which setting was fastest, which took least energy, and how to apply it.\n"
    "\n"
    "  --format FORMAT  text (the default), markdown or json\n"
    "  --plots DIR      also draw the charts, as JPEG and SVG, in DIR\n"
    "\n"
    "FILE.csv is any file of a recording, or a table with the columns smt, threads and\n"
    "elapsed_s; - is standard input. Different commands and hosts are set side by side.\n";

typedef struct {
    ReportFormat format;
    char *plots;
    char **paths;
    int path_count;
} Request;

static bool parse_format(const char *name, ReportFormat *format, Error *error)
{
    static const char *const names[REPORT_FORMATS] = {"text", "markdown", "json"};
    for (*format = 0; *format < REPORT_FORMATS; ++*format)
        if (strcmp(name, names[*format]) == 0)
            return true;
    return error_set(error, "--format needs text, markdown or json, not \"%s\"", name);
}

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
    char *program = install_find("smtmon-plot", error), verb[] = "charts";
    if (!program)
        return;
    char **arguments = must_calloc((size_t)request->path_count + 4, sizeof(char *));
    arguments[0] = program;
    arguments[1] = verb;
    arguments[2] = request->plots;
    memcpy(arguments + 3, request->paths, (size_t)request->path_count * sizeof(char *));
    execv(program, arguments);
    error_errno(error, "cannot run %s", program);
    free(arguments);
    free(program);
}

int report_main(int argc, char **argv)
{
    static const struct option known[] = {
        {"format", required_argument, NULL, 'f'},
        {"plots", required_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    Request request = {0};
    Error error = {"see smtmon report --help"};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option == 'h')
            return fputs(usage, stdout) == EOF;
        if (option == 'p')
            request.plots = optarg;
        else if (option != 'f' || !parse_format(optarg, &request.format, &error))
            return error_print(&error, EXIT_USAGE);
    }
    request.paths = argv + optind;
    request.path_count = argc - optind;
    if (!check_paths(&request, &error))
        return error_print(&error, EXIT_USAGE);
    if (print(&request, &error)) {
        if (!request.plots)
            return EXIT_SUCCESS;
        become_plotter(&request, &error);
    }
    return error_print(&error, EXIT_FAILURE);
}
