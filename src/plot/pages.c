#include "plot/pages.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "plot/sheet.h"

enum { BARS_MAX = 48, STUDIES_MAX = PAGES_MAX * PEN_COLOURS };

/* By study and all but the SMT level, so that the levels of a variant lie together. */
static int by_variant(const void *left, const void *right)
{
    const Series *a = left, *b = right;
    if (a->study != b->study)
        return a->study < b->study ? -1 : 1;
    Setting first = a->groups->setting, second = b->groups->setting;
    first.smt = second.smt = first.threads = second.threads = 0;
    setting_set(&first, a->study->axis, 0);
    setting_set(&second, a->study->axis, 0);
    int order = setting_compare(&first, &second);
    return order ? order : (a->groups > b->groups) - (a->groups < b->groups);
}

/* What may differ within a variant. The threads often follow the level. */
static DimensionMask within_variant(const ChartPage *page)
{
    return DIMENSION_BIT(DIMENSION_SMT) | DIMENSION_BIT(DIMENSION_THREADS) |
           (page->has_curves ? DIMENSION_BIT(page->axis) : 0);
}

/* Unless `joined`, each setting is a series. `list` may be NULL. */
static size_t list_series(const StudyList *studies, bool joined, Series *list)
{
    size_t count = 0;
    for (const Study *study = studies->items; study < studies->items + studies->count; study++) {
        study_for_each (group, study) {
            bool starts = !joined || group == study->groups ||
                          setting_differences(&group[-1].setting, &group->setting) !=
                              DIMENSION_BIT(studies->items->axis);
            count += starts;
            if (list && starts)
                list[count - 1] = (Series){.study = study, .groups = group};
            if (list)
                list[count - 1].count++;
        }
    }
    return count;
}

static void describe_method(ChartPage *page)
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

static void describe_page(ChartPage *page, DimensionMask varying)
{
    RunContext shared = *page->series->groups->runs[0]->context;
    page_for_each (series, page) {
        const Run *run = series->study->first;
        shared.command = strcmp(shared.command, run->context->command) == 0 ? shared.command : "";
        shared.host = strcmp(shared.host, run->context->host) == 0 ? shared.host : "";
        shared.cpu_model =
            strcmp(shared.cpu_model, run->context->cpu_model) == 0 ? shared.cpu_model : "";
    }
    caption_run(page->subtitle, &shared, ~varying);
    describe_method(page);
}

/* `label` holds the name of the study so far. */
static void choose_label_and_pen(Series *series, const ChartPage *page, DimensionMask varying)
{
    const Setting *setting = &series->groups->setting;
    memcpy(series->variant_label, series->label, CAPTION_MAX);
    caption_setting(series->variant_label, setting, varying & ~within_variant(page), true);
    if (!varying && !*series->label)
        varying = DIMENSION_BIT(DIMENSION_SMT) | DIMENSION_BIT(DIMENSION_THREADS);
    caption_setting(series->label, setting,
                    page->has_curves ? varying & ~DIMENSION_BIT(page->axis) : varying, true);
    series->pen = pen_of_smt(setting->smt);
    if (!page->has_curves) {
        series->pen.dash = DASH_NO_LINE;
    } else if (page->several_levels) {
        series->pen.dash = series->variant;
        series->pen.hollow = series->variant % 2;
    } else if (page->count > 1) {
        series->pen = pen_numbered(series->variant);
    }
}

/* Fills the page with as many of the `left` series as it can tell apart. */
static void fill(ChartPage *page, size_t left)
{
    int variants = !page->has_curves ? BARS_MAX : page->several_levels ? PEN_DASHES : PEN_COLOURS;
    for (page->count = 1; page->count < left && page->count < BARS_MAX; page->count++) {
        Series *next = &page->series[page->count];
        bool same = next->study == next[-1].study &&
                    !(setting_differences(&next->groups->setting, &next[-1].groups->setting) &
                      ~within_variant(page));
        if (!same && next[-1].variant == variants - 1)
            break;
        next->variant = next[-1].variant + !same;
    }
}

bool pages_build(ChartPages *pages, const StudyList *studies, const Recordings *recordings,
                 Error *error)
{
    /* Lines need two points each, on average; fewer read better as bars. */
    size_t lines = list_series(studies, true, NULL), settings = list_series(studies, false, NULL);
    bool has_curves = settings >= 2 * lines;
    size_t count = has_curves ? lines : settings;
    pages->count = 0;
    pages->series = NULL;
    if (studies->count > STUDIES_MAX || count > (size_t)PAGES_MAX * BARS_MAX)
        return error_set(error, "there are too many jobs, hosts and settings to chart together");
    Series *all = pages->series = must_calloc(count, sizeof *all);
    list_series(studies, has_curves, all);
    qsort(all, count, sizeof *all, by_variant);

    DimensionMask varying = 0;
    for (size_t i = 0; i < count; i++) {
        varying |= setting_differences(&all->groups->setting, &all[i].groups->setting);
        caption_study(all[i].label, all[i].study, studies, recordings);
    }
    varying |= has_curves ? DIMENSION_BIT(studies->items->axis) : 0;
    for (size_t done = 0; done < count; done += pages->items[pages->count++].count) {
        if (pages->count == PAGES_MAX)
            return error_set(error, "the settings would fill more than %d charts of each kind",
                             PAGES_MAX);
        ChartPage *page = &pages->items[pages->count];
        *page = (ChartPage){all + done, .axis = studies->items->axis, .has_curves = has_curves,
                            .several_levels = varying & DIMENSION_BIT(DIMENSION_SMT)};
        fill(page, count - done);
        for (size_t i = 0; i < page->count; i++)
            choose_label_and_pen(&page->series[i], page, varying);
        describe_page(page, varying);
    }
    return true;
}

void pages_free(ChartPages *pages)
{
    free(pages->series);
}

const Group *series_best(const Series *series, Quantity quantity)
{
    Study part = *series->study;
    part.groups = series->groups;
    part.group_count = series->count;
    return quantity == aim_quantity(&part.aim, part.aim.goal)
               ? study_best(&part, part.aim.goal, ANY_SMT)
               : study_lowest(&part, quantity, ANY_SMT);
}

Extent page_extent(const ChartPage *page, Quantity quantity)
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

double page_place(const ChartPage *page, const Group *group)
{
    double place = dimension_number(page->axis, setting_get(&group->setting, page->axis));
    return isnan(place) ? 0 : place;
}

static bool first_of_its_level(const ChartPage *page, const Series *series)
{
    const Series *first = page->series;
    while (first->groups->setting.smt != series->groups->setting.smt)
        first++;
    return first == series;
}

void page_draw_legend(const ChartPage *page, Canvas *canvas, double *x)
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
        caption_setting(level, &series->groups->setting, DIMENSION_BIT(DIMENSION_SMT), true);
        SeriesPen pen = pen_of_smt(series->groups->setting.smt);
        pen.dash = page->has_curves ? DASH_SOLID : DASH_NO_LINE;
        if (first_of_its_level(page, series))
            sheet_legend(canvas, x, pen, level);
    }
    page_for_each (series, page) {
        if (!page->has_curves || !*series->variant_label ||
            (series > page->series && series->variant == series[-1].variant))
            continue;
        SeriesPen pen = {BLACK, SHAPE_CIRCLE, series->pen.dash, series->pen.width,
                         series->pen.hollow};
        *x = series->variant ? *x : 0;
        sheet_legend(canvas, x, pen, series->variant_label);
    }
}
