#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "plot/charts.h"
#include "plot/commands.h"
#include "plot/picture.h"
#include "plot/timeline.h"

/* By ChartKind. */
static const char *const names[] = {"time", "prefetches", "residency", "power", "time-energy"};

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

static bool write_pages(const char *folder, const Pages *pages, Error *error)
{
    for (ChartKind kind = 0; kind < COUNT_OF(names); kind++) {
        if (pages->count == 0)
            report_skipped(folder, names[kind], "every run failed, was stopped or was a warm-up");
        for (size_t i = 0; i < pages->count; i++) {
            char name[64];
            text_format(name, sizeof name, "%s", names[kind]);
            if (i > 0)
                text_append(name, sizeof name, "-%zu", i + 1);
            Chart chart = {&pages->items[i], kind};
            const char *reason = chart_lacks(&chart);
            if (reason)
                report_skipped(folder, name, reason);
            else if (!publish(folder, name, kind == CHART_TRADEOFF ? tradeoff_paint : sweep_paint,
                              &chart, error))
                return false;
        }
    }
    return true;
}

static bool write_timeline(const char *folder, const StudyList *studies,
                           const Recordings *recordings, Error *error)
{
    Timeline *timeline = must_calloc(1, sizeof *timeline);
    bool done = timeline_read(timeline, studies, recordings, error);
    if (done && timeline->ticks)
        done = publish(folder, "timeline", timeline_paint, timeline, error);
    else if (done)
        report_skipped(folder, "timeline",
                       "no samples file has ticks of the fastest setting's run");
    free(timeline);
    return done;
}

static bool write_charts(char *folder, const Recordings *recordings, Error *error)
{
    StudyList studies;
    study_list_build(&studies, &recordings->runs);
    Pages *pages = must_calloc(1, sizeof *pages);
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
    if (argc < 3) {
        error_set(&error, "give a folder and at least one recording: charts DIR FILE.csv...");
        return error_print(&error, EXIT_USAGE);
    }
    Recordings recordings = {0};
    bool done = recordings_read(&recordings, argv + 2, argc - 2, &error) &&
                write_charts(argv[1], &recordings, &error);
    recordings_free(&recordings);
    return done ? EXIT_SUCCESS : error_print(&error, EXIT_FAILURE);
}
