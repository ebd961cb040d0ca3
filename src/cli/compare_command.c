#include <getopt.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/report_request.h"
#include "cli/subcommands.h"
#include "report/comparison.h"

enum { EXIT_WORSE = 3 };

static const char usage[] =
    "Usage: smtmon compare [OPTIONS] OLD.csv NEW.csv\n"
    "Says how each setting changed between two recordings, and whether the best moved.\n"
    "\n";

typedef struct {
    double fail_above_pct;
    ReportFormat format;
    const char *goal;
} CompareRequest;

typedef struct {
    Recordings recordings;
    StudyList studies;
} Side;

#define AT(field) .offset = offsetof(CompareRequest, field)

static const OptionRow rows[] = {
    {"fail-above", "PCT", "exit with 3 if a setting is shown to be worse by more than PCT percent",
     option_percent, AT(fail_above_pct), 0, 1000000},
    {"goal", "GOAL", "time, energy, balance, max:NAME or min:NAME (default: NEW's goal)",
     option_text, AT(goal)},
    {"format", "FORMAT", "text (the default), markdown, html or json", option_report_format,
     AT(format)},
};

static bool build_study(Side *side, const char *path, const char *goal, Error *error)
{
    if (!recordings_set_aim(&side->recordings, goal, NULL, error))
        return false;
    study_list_build(&side->studies, &side->recordings.runs);
    return side->studies.count == 1 ||
           error_set(error,
                     "%s holds %zu studies, of different jobs or machines; compare needs one", path,
                     side->studies.count);
}

static int compare(const CompareRequest *request, char **paths, Side *old, Side *new, Error *error)
{
    char goal[GOAL_TEXT_MAX];
    /* Both are read first, since a file may add to the values of a param, and so change their
     * order. */
    if (!recordings_read(&old->recordings, &paths[0], 1, error) ||
        !recordings_read(&new->recordings, &paths[1], 1, error) ||
        !build_study(new, paths[1], request->goal, error))
        return error_print(error, EXIT_FAILURE);
    const Aim *aim = &new->studies.items->aim;
    if (!build_study(old, paths[0], aim->goal_given ? goal_option(aim, aim->goal, goal) : "",
                     error))
        return error_print(error, EXIT_FAILURE);
    Comparison comparison = {paths[0],
                             paths[1],
                             old->studies.items,
                             new->studies.items,
                             change_list_build(old->studies.items, new->studies.items),
                             request->fail_above_pct};
    bool ok = comparison_print(stdout, &comparison, request->format, error);
    int status = !ok                                ? error_print(error, EXIT_FAILURE)
                 : comparison_failures(&comparison) ? EXIT_WORSE
                                                    : EXIT_SUCCESS;
    free(comparison.changes.items);
    return status;
}

int compare_main(int argc, char **argv)
{
    CompareRequest request = {.fail_above_pct = NAN};
    OptionTable table = {"smtmon compare", usage, .rows = rows, .count = COUNT_OF(rows)};
    Error error = {"compare needs two recordings: smtmon compare OLD.csv NEW.csv"};
    if (!option_table_parse(&table, &request, argc, argv, &error) || argc - optind != 2)
        return error_print(&error, EXIT_USAGE);
    Side sides[2] = {0};
    int status = compare(&request, argv + optind, &sides[0], &sides[1], &error);
    for (Side *side = sides; side < sides + 2; side++) {
        study_list_free(&side->studies);
        recordings_free(&side->recordings);
    }
    return status;
}
