#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/report_request.h"
#include "plot/account_chart.h"
#include "plot/chart.h"
#include "plot/commands.h"
#include "plot/picture.h"
#include "plot/timeline.h"

static const ChartKind kinds[] = {
    {"metrics",
     "The job's own figures",
     "no run has a figure from --metric",
     sweep_lacks,
     sweep_paint,
     {EVERY_JOB_METRIC, QUANTITY_JOULES_PER_OPERATION}},
    {"time", "Time", "no run has a time", sweep_lacks, sweep_paint, {QUANTITY_TIME, METRIC_IPC}},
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

/* Where the charts go: into the report, and into a folder unless that is NULL. */
typedef struct {
    const char *folder;
    ReportCharts *charts;
} Gallery;

static bool make_folder(const char *folder, Error *error)
{
    char *path = must_strdup(folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    free(path);
    return mkdir(folder, 0777) == 0 || errno == EEXIST ||
           error_errno(error, "cannot make the folder %s", folder);
}

static char *path_in(const char *folder, const char *name, const char *type)
{
    return must_format("%s%s%s.%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name,
                       type);
}

static bool publish(const Gallery *gallery, const char *name, const char *title, Painter *paint,
                    const void *subject, Error *error)
{
    ReportCharts *charts = gallery->charts;
    char *svg = picture_svg(paint, subject, error), shown[1024];
    if (!svg)
        return false;
    charts->items = must_realloc(charts->items, charts->count + 1, sizeof(PagePicture));
    PagePicture *chart = &charts->items[charts->count++];
    *chart = (PagePicture){must_strdup(title), .svg = svg};
    if (!gallery->folder)
        return true;
    char *jpeg = path_in(gallery->folder, name, "jpg");
    chart->path = path_in(gallery->folder, name, "svg");
    bool done = picture_write(jpeg, paint, subject, error) &&
                picture_save(chart->path, svg, strlen(svg), error);
    if (done)
        fprintf(stderr, "wrote %s and .svg\n", text_printable(shown, sizeof shown, jpeg));
    free(jpeg);
    return done;
}

/* A chart of an earlier report would pass for one of this. It is the user's, so it stays. */
static void report_skipped(const Gallery *gallery, const char *name, const char *reason)
{
    if (!gallery->folder)
        return;
    char *old = path_in(gallery->folder, name, "jpg");
    bool stale = stat(old, &(struct stat){0}) == 0;
    fprintf(stderr, "skipped %s: %s%s\n", name, reason,
            stale ? "; the chart of that name is an older one" : "");
    free(old);
}

static bool draw_pages(const Gallery *gallery, const ChartPages *pages, Error *error)
{
    for (const ChartKind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (pages->count == 0)
            report_skipped(gallery, kind->name, "every run failed, was stopped or was a warm-up");
        for (size_t i = 0; i < pages->count; i++) {
            char name[64];
            text_format(name, sizeof name, "%s", kind->name);
            if (i > 0)
                text_append(name, sizeof name, "-%zu", i + 1);
            Chart chart = {&pages->items[i], kind};
            const char *reason = kind->lacks(&chart);
            if (reason)
                report_skipped(gallery, name, reason);
            else if (!publish(gallery, name, kind->title, kind->paint, &chart, error))
                return false;
        }
    }
    return true;
}

static bool draw_accounts(const Gallery *gallery, const StudyList *studies, Error *error)
{
    bool done = true;
    for (size_t i = 0; done && i < studies->count; i++) {
        char name[64] = "account";
        if (i > 0)
            text_append(name, sizeof name, "-%zu", i + 1);
        AccountList accounts;
        account_list_build(&accounts, &studies->items[i]);
        if (account_list_has(&accounts, PART_WORK))
            done = publish(gallery, name, "Where the time goes", account_paint, &accounts, error);
        else
            report_skipped(gallery, name, "no setting has a CPU time that fits its thread count");
        account_list_free(&accounts);
    }
    return done;
}

static bool draw_timeline(const Gallery *gallery, const StudyList *studies,
                          const Recordings *recordings, Error *error)
{
    RunTimeline *timeline = must_calloc(1, sizeof *timeline);
    bool done = timeline_read(timeline, studies, recordings, error);
    if (done && timeline->ticks)
        done = publish(gallery, "timeline", "Timeline of one run", timeline_paint, timeline, error);
    else if (done)
        report_skipped(gallery, "timeline", "no samples file has ticks of the best setting's run");
    free(timeline);
    return done;
}

static bool draw_charts(const ReportRequest *request, const Recordings *recordings,
                        const StudyList *studies, ReportCharts *charts, Error *error)
{
    /* cairo takes UTF-8, whatever the locale of the report. */
    char *locale = must_strdup(setlocale(LC_CTYPE, NULL));
    setlocale(LC_CTYPE, "C.UTF-8");
    Gallery gallery = {request->plots, charts};
    ChartPages *pages = must_calloc(1, sizeof *pages);
    bool done = pages_build(pages, studies, recordings, error) &&
                (!gallery.folder || make_folder(gallery.folder, error)) &&
                draw_pages(&gallery, pages, error) && draw_accounts(&gallery, studies, error) &&
                draw_timeline(&gallery, studies, recordings, error);
    pages_free(pages);
    free(pages);
    setlocale(LC_CTYPE, locale);
    free(locale);
    return done;
}

int charts_main(int argc, char **argv)
{
    ReportRequest request;
    Error error;
    int status =
        !report_request_parse(&request, argc, argv, &error) ? EXIT_USAGE
        : report_request_run(
              &request, request.plots || request.format == REPORT_HTML ? draw_charts : NULL, &error)
            ? EXIT_SUCCESS
            : EXIT_FAILURE;
    report_request_free(&request);
    return status == EXIT_SUCCESS ? status : error_print(&error, status);
}
