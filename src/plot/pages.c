#include "plot/pages.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "plot/sheet.h"

enum { BARS_MAX = 48, STUDIES_MAX = PAGES_MAX * PEN_COLOURS };

/* By study, method, placement and cap, so that the SMT levels of a variant lie together. */
static int by_variant(const void *left, const void *right)
{
    const Series *a = left, *b = right;
    const Setting *s = &a->groups->setting, *t = &b->groups->setting;
    const long long keys[] = {a->study - b->study, (int)s->method - (int)t->method,
                              (int)s->pin - (int)t->pin,
                              (long long)(0U - s->max_freq_khz) - (0U - t->max_freq_khz)};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i])
            return keys[i] < 0 ? -1 : 1;
    return (a->groups > b->groups) - (a->groups < b->groups);
}

/* Unless `joined`, each setting is a series. `list` may be NULL. */
static size_t list_series(const StudyList *studies, bool joined, Series *list)
{
    size_t count = 0;
    for (const Study *study = studies->items; study < studies->items + studies->count; study++) {
        for (Group *group = study->groups; group < study->groups + study->group_count; group++) {
            bool starts = !joined || group == study->groups ||
                          caption_differences(&group[-1].setting, &group->setting) != BY_THREADS;
            count += starts;
            if (list && starts)
                list[count - 1] = (Series){.study = study, .groups = group};
            if (list)
                list[count - 1].count++;
        }
    }
    return count;
}

static void describe_method(Page *page)
{
    size_t fewest = SIZE_MAX, most = 0;
    page_for_each (series, page) {
        for (const Group *group = series->groups; group < series->groups + series->count; group++) {
            fewest = group->run_count < fewest ? group->run_count : fewest;
            most = group->run_count > most ? group->run_count : most;
            page->flags |= group->flags;
        }
    }
    char *text = page->method;
    if (most == 1) {
        text_format(text, CAPTION_MAX, "One run of each setting, so there are no error bars.");
        return;
    }
    text_format(text, CAPTION_MAX, "Means of %zu", fewest);
    if (most > fewest)
        text_append(text, CAPTION_MAX, " to %zu", most);
    text_append(text, CAPTION_MAX,
                " runs; error bars, where large enough to show, are 95%% intervals.");
}

static void describe_page(Page *page, unsigned varying)
{
    Run shared = *page->series->groups->runs[0];
    page_for_each (series, page) {
        const Run *run = series->study->first;
        shared.command = strcmp(shared.command, run->command) == 0 ? shared.command : "";
        shared.host = strcmp(shared.host, run->host) == 0 ? shared.host : "";
        shared.cpu_model = strcmp(shared.cpu_model, run->cpu_model) == 0 ? shared.cpu_model : "";
    }
    caption_run(page->subtitle, &shared, ~varying);
    describe_method(page);
}

/* `label` holds the name of the study so far. */
static void dress(Series *series, const Page *page, unsigned varying)
{
    const Setting *setting = &series->groups->setting;
    memcpy(series->variant_label, series->label, CAPTION_MAX);
    caption_setting(series->variant_label, setting, varying & ~(BY_SMT | BY_THREADS), true);
    if (!varying && !*series->label)
        varying = BY_SMT | BY_THREADS;
    caption_setting(series->label, setting, page->sweeps_threads ? varying & ~BY_THREADS : varying,
                    true);
    series->pen = pen_of_smt(setting->smt);
    if (!page->sweeps_threads) {
        series->pen.dash = DASH_NO_LINE;
    } else if (page->several_levels) {
        series->pen.dash = series->variant;
        series->pen.hollow = series->variant % 2;
    } else if (page->count > 1) {
        series->pen = pen_numbered(series->variant);
    }
}

/* Fills the page with as many of the `left` series as it can tell apart. */
static void fill(Page *page, size_t left)
{
    int variants = !page->sweeps_threads  ? BARS_MAX
                   : page->several_levels ? PEN_DASHES
                                          : PEN_COLOURS;
    for (page->count = 1; page->count < left && page->count < BARS_MAX; page->count++) {
        Series *next = &page->series[page->count];
        bool same = next->study == next[-1].study &&
                    !(caption_differences(&next->groups->setting, &next[-1].groups->setting) &
                      ~(BY_SMT | BY_THREADS));
        if (!same && next[-1].variant == variants - 1)
            break;
        next->variant = next[-1].variant + !same;
    }
}

bool pages_build(Pages *pages, const StudyList *studies, const Recordings *recordings, Error *error)
{
    /* Lines need two points each, on average; fewer read better as bars. */
    size_t lines = list_series(studies, true, NULL), settings = list_series(studies, false, NULL);
    bool sweeps_threads = settings >= 2 * lines;
    size_t count = sweeps_threads ? lines : settings;
    pages->count = 0;
    pages->series = NULL;
    if (studies->count > STUDIES_MAX || count > (size_t)PAGES_MAX * BARS_MAX)
        return error_set(error, "there are too many jobs, hosts and settings to chart together");
    Series *all = pages->series = must_calloc(count, sizeof *all);
    list_series(studies, sweeps_threads, all);
    qsort(all, count, sizeof *all, by_variant);

    unsigned varying = 0;

    for (size_t i = 0; i < count; i++) {
        varying |= caption_differences(&all->groups->setting, &all[i].groups->setting);

        caption_study(all[i].label, all[i].study, studies, recordings);
    }
    varying |= sweeps_threads ? BY_THREADS : 0;
    for (size_t done = 0; done < count; done += pages->items[pages->count++].count) {
        if (pages->count == PAGES_MAX)
            return error_set(error, "the settings would fill more than %d charts of each kind",
                             PAGES_MAX);
        Page *page = &pages->items[pages->count];
        *page = (Page){all + done, .sweeps_threads = sweeps_threads,
                       .several_levels = varying & BY_SMT};
        fill(page, count - done);
        for (size_t i = 0; i < page->count; i++)
            dress(&page->series[i], page, varying);
        describe_page(page, varying);
    }
    return true;
}

void pages_free(Pages *pages)
{
    free(pages->series);
}

const Group *series_lowest(const Series *series, int quantity)
{
    Study part = {.groups = series->groups, .group_count = series->count};
    return study_lowest(&part, quantity, -1);
}

Extent page_extent(const Page *page, int quantity)
{
    Extent extent = {NAN, NAN, NAN, NAN};
    page_for_each (series, page) {
        for (size_t i = 0; i < series->count; i++) {
            const Summary *summary = &series->groups[i].of[quantity];
            double margin = fmax(summary->margin, 0);
            extent = (Extent){fmin(extent.least_mean, summary->mean),
                              fmax(extent.most_mean, summary->mean),
                              fmin(extent.least, summary->mean - margin),
                              fmax(extent.most, summary->mean + margin)};
        }
    }
    return extent;
}

static bool first_of_its_level(const Page *page, const Series *series)
{
    const Series *first = page->series;
    while (first->groups->setting.smt != series->groups->setting.smt)
        first++;
    return first == series;
}

void page_draw_legend(const Page *page, Canvas *canvas, double *x)
{
    if (!page->several_levels) {
        page_for_each (series, page)
            if (*series->label)
                sheet_legend(canvas, x, series->pen, series->label);
        return;
    }
    /* Colours and shapes stand for the levels, and dashes for the rest. */
    page_for_each (series, page) {
        char level[CAPTION_MAX] = "";
        caption_setting(level, &series->groups->setting, BY_SMT, true);
        Pen pen = pen_of_smt(series->groups->setting.smt);
        pen.dash = page->sweeps_threads ? DASH_SOLID : DASH_NO_LINE;
        if (first_of_its_level(page, series))
            sheet_legend(canvas, x, pen, level);
    }
    page_for_each (series, page) {
        if (!page->sweeps_threads || !*series->variant_label ||
            (series > page->series && series->variant == series[-1].variant))
            continue;
        Pen pen = {BLACK, SHAPE_CIRCLE, series->pen.dash, series->pen.width, series->pen.hollow};
        *x = series->variant ? *x : 0;
        sheet_legend(canvas, x, pen, series->variant_label);
    }
}
