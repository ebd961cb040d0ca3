#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "plot/chart.h"
#include "plot/labels.h"
#include "plot/sheet.h"

static const SeriesPen front_pen = {0xd0d0d0, .width = 11};

static Point point_of(const Group *group)
{
    const Summary *time = &group->of[QUANTITY_TIME], *energy = &group->of[METRIC_JOULES];
    return (Point){time->mean, energy->mean, time->margin, energy->margin};
}

/* The axes hold the whole front, though some of its settings may be on other pages. */
static void scale(Axis *axis, const ChartPage *page, Quantity quantity, bool log)
{
    Extent extent = page_extent(page, quantity);
    double least = extent.least_mean, most = fmin(extent.most, 1.5 * extent.most_mean);
    page_for_each (series, page) {
        const Study *study = series->study;
        for (const Group *group = study->groups; group < study->groups + study->group_count;
             group++) {
            least = group->pareto ? fmin(least, group->of[quantity].mean) : least;
            most = group->pareto ? fmax(most, group->of[quantity].mean) : most;
        }
    }
    axis->log = log;
    axis_enclose(axis, log ? 0.85 * least : 0, 1.05 * most);
}

static int by_time(const void *a, const void *b)
{
    double first = ((const Point *)a)->x, second = ((const Point *)b)->x;
    return (first > second) - (first < second);
}

static void draw_front(const Canvas *canvas, const Study *study, const Axis *x, const Axis *y)
{
    Point *points = must_calloc(study->group_count + 1, sizeof *points);
    size_t count = 0;
    for (const Group *group = study->groups; group < study->groups + study->group_count; group++)
        if (group->pareto)
            points[count++] = (Point){.x = point_of(group).x, .y = point_of(group).y};
    qsort(points, count, sizeof *points, by_time);
    if (count == 1) /* a line of no length, which its round ends make a disc */
        points[count++] = points[0];
    cairo_set_line_cap(canvas->cr, CAIRO_LINE_CAP_ROUND);
    SeriesPen pen = front_pen;
    pen.width += 3;
    pen_plot(canvas, pen, points, count, x, y);
    cairo_set_line_cap(canvas->cr, CAIRO_LINE_CAP_BUTT);
    free(points);
}

static void draw_series(const Canvas *canvas, const Series *series, Labels *labels)
{
    Point *points = must_calloc(series->count, sizeof *points);
    for (size_t i = 0; i < series->count; i++)
        points[i] = point_of(&series->groups[i]);
    SeriesPen pen = series->pen;
    pen.width = 0.8;
    pen_plot(canvas, pen, points, series->count, labels->x, labels->y);
    labels_avoid(labels, points, series->count, true);
    free(points);
}

/* Such as "fastest (tied), best balance". Empty if the verdict chose the group for nothing. */
static char *name_wins(const Study *study, const Group *group, char text[CAPTION_MAX])
{
    Goal shown[GOALS];
    *text = '\0';
    for (int i = 0, count = study_goals_shown(study, shown); i < count; i++) {
        const Verdict *verdict = &study->verdicts[shown[i]];
        char title[GOAL_TEXT_MAX];
        aim_title(&study->aim, shown[i], title);
        if (verdict->choice == group && verdict->candidates > 1)
            text_append(text, CAPTION_MAX, "%s%c%s%s", *text ? ", " : "", tolower(*title),
                        title + 1,
                        verdict->outcome == OUTCOME_UNTESTED ? " (untested)"
                        : verdict->ties                      ? " (a tie)"
                                                             : "");
    }
    return text;
}

static void name_point(Canvas *canvas, const ChartPage *page, Labels *labels, const Series *series,
                       const Group *group, char name[CAPTION_MAX])
{
    memcpy(name, series->label, CAPTION_MAX);
    caption_setting(name, &group->setting, page->has_curves ? DIMENSION_BIT(page->axis) : 0, true);
    /* Among many settings, the legend's colours stand in for the start of the name. */
    bool brief = !page->has_curves && page->several_levels && *series->variant_label;
    labels_put(labels, canvas, point_of(group), brief ? series->variant_label : name);
}

static void name_winners(Canvas *canvas, const ChartPage *page, Labels *labels)
{
    page_for_each (series, page) {
        for (const Group *group = series->groups; group < series->groups + series->count; group++) {
            char wins[CAPTION_MAX], name[CAPTION_MAX];
            if (!*name_wins(series->study, group, wins) || !group->of[METRIC_JOULES].count)
                continue;
            name_point(canvas, page, labels, series, group, name);
            canvas_paragraph(canvas, text_append(name, sizeof name, ": %s.", wins),
                             (TextStyle){.size = SMALL_TEXT});
        }
    }
}

/* Where there is room: each other setting or, along a sweep of threads, each line's fastest. */
static void name_others(Canvas *canvas, const ChartPage *page, Labels *labels)
{
    page_for_each (series, page) {
        const Group *fastest = series_best(series, QUANTITY_TIME);
        char text[CAPTION_MAX];
        if (fastest && fastest->of[METRIC_JOULES].count &&
            !*name_wins(series->study, fastest, text))
            name_point(canvas, page, labels, series, fastest, text);
    }
}

static bool is_wide(const ChartPage *page, Quantity quantity)
{
    Extent extent = page_extent(page, quantity);
    return extent.most_mean > 5 * extent.least_mean;
}

const char *tradeoff_lacks(const Chart *chart)
{
    return isnan(page_extent(chart->page, METRIC_JOULES).most_mean) ? chart->kind->missing : NULL;
}

void tradeoff_paint(Canvas *canvas, const void *subject)
{
    const ChartPage *page = ((const Chart *)subject)->page;
    sheet_begin(canvas, "Energy against time", page->subtitle, page->flags);
    double legend = 0;
    if (page->has_curves || page->several_levels)
        page_draw_legend(page, canvas, &legend);
    bool one_study = page->series->study == page->series[page->count - 1].study;
    sheet_legend(canvas, &legend, front_pen,
                 one_study ? "Pareto front: no setting beats these on both"
                           : "Pareto front of each host and job");

    bool log = is_wide(page, QUANTITY_TIME) || is_wide(page, METRIC_JOULES);
    Axis x = {log ? "Elapsed time (s), log scale" : "Elapsed time (s)", .start = SHEET_LEFT,
              .end = SHEET_RIGHT};
    Axis y = sheet_panel(canvas, log ? "Energy per run (J), log scale" : "Energy per run (J)", 460);
    scale(&x, page, QUANTITY_TIME, log);
    scale(&y, page, METRIC_JOULES, log);
    axis_draw_left(canvas, &y, &x, true);
    axis_draw_bottom(canvas, &x, &y, true);
    canvas->height += AXIS_BOTTOM_ROOM - 12;

    char notes[NOTES_MAX];
    text_format(notes, sizeof notes, "%s%s", page->method,
                page->has_curves ? " Lines join the settings of a curve in order." : "");
    page_for_each (series, page) {
        if (series == page->series || series->study != series[-1].study)
            draw_front(canvas, series->study, &x, &y);
        sheet_note_source(notes, series->study->first, METRIC_JOULES);
    }
    Labels labels = {.x = &x, .y = &y};
    page_for_each (series, page)
        draw_series(canvas, series, &labels);
    name_winners(canvas, page, &labels);
    if (!page->has_curves || page->count <= PEN_COLOURS)
        name_others(canvas, page, &labels);
    labels_free(&labels);
    sheet_end(canvas, notes, page->flags);
}
