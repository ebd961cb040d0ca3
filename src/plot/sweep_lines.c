#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "plot/labels.h"
#include "plot/sheet.h"
#include "plot/sweep.h"

static Axis page_axis(const ChartPage *page)
{
    double fewest = INFINITY, most = -INFINITY, counts = 0;
    bool whole = true;
    page_for_each (series, page) {
        for (size_t i = 0; i < series->count; i++) {
            double place = page_place(page, &series->groups[i]);
            fewest = fmin(fewest, place);
            most = fmax(most, place);
            whole &= place == floor(place);
        }
        counts = fmax(counts, (double)series->count);
    }
    double padding = (most > fewest ? most - fewest : 1) / 30;
    Axis axis = {NULL,
                 fewest - padding,
                 most + padding,
                 SHEET_LEFT,
                 SHEET_RIGHT,
                 page->axis == DIMENSION_THREADS ? AXIS_BINARY : whole ? AXIS_WHOLE : AXIS_REAL,
                 false};
    if (fewest > 0 && most >= 8 * fewest && counts <= 2 * log2(most / fewest)) { /* as 1,2,4,8 */
        axis.low = fewest / 1.15;
        axis.high = most * 1.15;
        axis.log = true;
        axis.kind = exp2(round(log2(most / fewest))) * fewest == most ? AXIS_BINARY : axis.kind;
    }
    return axis;
}

/* The caller frees them. */
static Point *points_of(const ChartPage *page, const Series *series, Quantity quantity)
{
    Point *points = must_calloc(series->count, sizeof *points);
    for (size_t i = 0; i < series->count; i++) {
        const Group *group = &series->groups[i];
        points[i] = (Point){page_place(page, group), group->of[quantity].mean, NAN,
                            group->of[quantity].margin};
    }
    return points;
}

static void draw_idle(Canvas *canvas, const ChartPage *page, const Axis *x, const Axis *y)
{
    const Study *study = page->series->study;
    const Summary *of = page->series->groups->of;
    double idle = of[METRIC_WATTS].mean - of[QUANTITY_WATTS_ABOVE_IDLE].mean;
    if (isnan(idle) || page->series[page->count - 1].study != study)
        return;
    char text[64], number[AXIS_NUMBER_MAX];
    double height = axis_place(y, idle);
    pen_line(canvas, (SeriesPen){GREY, .dash = DASH_LONG, .width = 1}, x->start, height, x->end,
             height);
    canvas_text(canvas, x->end, height - 9,
                text_format(text, sizeof text, "idle: %s W", axis_format_value(number, idle)),
                (TextStyle){SMALL_TEXT, GREY, .anchor = 1, .halo = true});
}

static void name_best(Canvas *canvas, const ChartPage *page, Labels *labels, const Series *series,
                      Quantity quantity)
{
    const Group *best = series_best(series, quantity);
    if (!best)
        return;
    char text[96], number[AXIS_NUMBER_MAX];
    text_format(text, sizeof text, "%s %s", axis_format_value(number, best->of[quantity].mean),
                quantity_info(quantity).unit);
    labels_put(labels, canvas, (Point){.x = page_place(page, best), .y = best->of[quantity].mean},
               text);
}

static void draw_line_panel(Canvas *canvas, const ChartPage *page, Quantity quantity, Axis x,
                            double height)
{
    char title[128];
    Axis y = sheet_panel(canvas, title, height);
    sweep_scale(&y, page, quantity);
    text_format(title, sizeof title, "%s%s", quantity_info(quantity).label,
                y.log ? ", log scale" : "");
    axis_draw_left(canvas, &y, &x, true);
    axis_draw_bottom(canvas, &x, &y, true);
    if (quantity == METRIC_WATTS)
        draw_idle(canvas, page, &x, &y);

    Labels labels = {.x = &x, .y = &y};
    page_for_each (series, page) {
        /* Series often coincide while there are cores to spare, so each stands a little aside. */
        Axis aside = x;
        double shift = ((double)(series - page->series) - (double)(page->count - 1) / 2) *
                       fmin(2, 8 / (double)page->count);
        aside.start += shift;
        aside.end += shift;
        Point *points = points_of(page, series, quantity);
        pen_plot(canvas, series->pen, points, series->count, &aside, &y);
        labels_avoid(&labels, points, series->count, true);
        free(points);
    }
    if (sweep_names_best(page, quantity))
        page_for_each (series, page)
            name_best(canvas, page, &labels, series, quantity);
    labels_free(&labels);
}

void sweep_draw_lines(Canvas *canvas, const ChartPage *page, const Quantity *panels, int count)
{
    double legend = 0;
    page_draw_legend(page, canvas, &legend);
    Axis x = page_axis(page);
    char title[128];
    text_format(title, sizeof title, "%s%s", dimension_info(page->axis)->label,
                x.log ? ", log scale" : "");
    for (int i = 0; i < count; i++) {
        x.title = i < count - 1 ? NULL : title;
        draw_line_panel(canvas, page, panels[i], x, count == 1 ? 380 : count == 2 ? 240 : 150);
    }
    canvas->height += AXIS_BOTTOM_ROOM - 12;
}
