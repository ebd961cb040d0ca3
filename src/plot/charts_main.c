#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "plot/chart.h"
#include "plot/commands.h"
#include "plot/picture.h"
#include "plot/timeline.h"

static const ChartKind kinds[] = {
    {"time", "Time", "no run has a time", sweep_lacks, sweep_paint, {QUANTITY_TIME, METRIC_IPC}},
    {"metrics",
     "The job's own figures",
     "no run has a figure from --metric",
     sweep_lacks,
     sweep_paint,
     {EVERY_JOB_METRIC, QUANTITY_JOULES_PER_OPERATION}},
    {"prefetches",
     "Cache prefetches",
     "no run counted prefetches",
     sweep_lacks,
     sweep_paint,
     {METRIC_ICACHE_PREFETCHES, METRIC_DCACHE_PREFETCHES}},
    {"residency",
     "SMT residency",
     "no run measured SMT residency",
     sweep_lacks,
     sweep_paint,
     {METRIC_SMT1_PCT, METRIC_SMT2_PCT, METRIC_SMT4_PCT, METRIC_SMT8_PCT}},
    {"power",
     "Power and energy",
     "no run had a power sensor",
     sweep_lacks,
     sweep_paint,
     {METRIC_WATTS, METRIC_JOULES}},
    {"time-energy",
     "Energy against time",
     "no run had a power sensor",
     tradeoff_lacks,
     tradeoff_paint,
     {0}},
};

static bool make_folder(char *path)
{
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

static bool publish(const char *folder, const char *name, Painter *paint, const void *subject,
                    Error *error)
{
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    char *jpeg = must_format("%s%s%s.jpg", folder, slash, name);
    char *svg = must_format("%s%s%s.svg", folder, slash, name);
    bool done =
        picture_write(jpeg, paint, subject, error) && picture_write(svg, paint, subject, error);
    char shown[1024];
    if (done)
        fprintf(stderr, "wrote %s and .svg\n", text_printable(shown, sizeof shown, jpeg));
    free(jpeg);
    free(svg);
    return done;
}

/* A chart of an earlier report would pass for one of this. It is the user's, so it stays. */
static void report_skipped(const char *folder, const char *name, const char *reason)
{
    char *old = must_format("%s/%s.jpg", folder, name);
    bool stale = stat(old, &(struct stat){0}) == 0;
    fprintf(stderr, "skipped %s: %s%s\n", name, reason,
            stale ? "; the chart of that name is an older one" : "");
    free(old);
}

static bool write_pages(const char *folder, const ChartPages *pages, Error *error)
{
    for (const ChartKind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (pages->count == 0)
            report_skipped(folder, kind->name, "every run failed, was stopped or was a warm-up");
        for (size_t i = 0; i < pages->count; i++) {
            char name[64];
            text_format(name, sizeof name, "%s", kind->name);
            if (i > 0)
                text_append(name, sizeof name, "-%zu", i + 1);
            Chart chart = {&pages->items[i], kind};
            const char *reason = kind->lacks(&chart);
            if (reason)
                report_skipped(folder, name, reason);
            else if (!publish(folder, name, kind->paint, &chart, error))
                return false;
        }
    }
    return true;
}

static bool write_timeline(const char *folder, const StudyList *studies,
                           const Recordings *recordings, Error *error)
{
    RunTimeline *timeline = must_calloc(1, sizeof *timeline);
    bool done = timeline_read(timeline, studies, recordings, error);
    if (done && timeline->ticks)
        done = publish(folder, "timeline", timeline_paint, timeline, error);
    else if (done)
        report_skipped(folder, "timeline", "no samples file has ticks of the best setting's run");
    free(timeline);
    return done;
}

static bool write_charts(char *folder, const Recordings *recordings, Error *error)
{
    StudyList studies;
    study_list_build(&studies, &recordings->runs);
    ChartPages *pages = must_calloc(1, sizeof *pages);
    bool done = pages_build(pages, &studies, recordings, error) &&
                (make_folder(folder) || error_errno(error, "cannot make the folder %s", folder)) &&
                write_pages(folder, pages, error) &&
                write_timeline(folder, &studies, recordings, error);
    pages_free(pages);
    free(pages);
    study_list_free(&studies);
    return done;
}

int charts_main(int argc, char **argv)
{
    Error error;
    static const struct option known[] = {
        {"goal", required_argument, NULL, 'g'}, {"require", required_argument, NULL, 'r'}, {0}};
    const char *goal = NULL, *require = NULL;
    int option;
    while ((option = getopt_long(argc, argv, "+", known, NULL)) == 'g' || option == 'r')
        *(option == 'g' ? &goal : &require) = optarg;
    if (option != -1 || argc - optind < 2) {
        error_set(&error, "give a folder and at least one recording: charts DIR FILE.csv...");
        return error_print(&error, EXIT_USAGE);
    }
    Recordings recordings = {0};
    bool done = recordings_read(&recordings, argv + optind + 1, argc - optind - 1, &error) &&
                recordings_set_aim(&recordings, goal, require, &error) &&
                write_charts(argv[optind], &recordings, &error);
    recordings_free(&recordings);
    return done ? EXIT_SUCCESS : error_print(&error, EXIT_FAILURE);
}
