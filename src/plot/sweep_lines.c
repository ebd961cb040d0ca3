#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "plot/labels.h"
#include "plot/sheet.h"
#include "plot/sweep.h"

enum { NAMED_BEST_MAX = 4 };

static Axis thread_axis(const Page *page)
{
    double fewest = INFINITY, most = 0, counts = 0;
    page_for_each (series, page) {
        fewest = fmin(fewest, series->groups[0].setting.threads);
        most = fmax(most, series->groups[series->count - 1].setting.threads);
        counts = fmax(counts, (double)series->count);
    }
    double padding = fmax(most - fewest, 1) / 30;
    Axis axis = {NULL,        fewest - padding, most + padding, SHEET_LEFT,
                 SHEET_RIGHT, AXIS_BINARY,      false};
    if (fewest > 0 && most >= 8 * fewest && counts <= 2 * log2(most / fewest)) { /* as 1,2,4,8 */
        axis.low = fewest / 1.15;
        axis.high = most * 1.15;
        axis.log = true;
    }
    return axis;
}

/* The caller frees them. */
static Point *points_of(const Series *series, int quantity)
{
    Point *points = must_calloc(series->count, sizeof *points);
    for (size_t i = 0; i < series->count; i++) {
        const Group *group = &series->groups[i];
        points[i] = (Point){group->setting.threads, group->of[quantity].mean, NAN,
                            group->of[quantity].margin};
    }
    return points;
}

static void draw_idle(Canvas *canvas, const Page *page, const Axis *x, const Axis *y)
{
    const Study *study = page->series->study;
    const Summary *of = page->series->groups->of;
    double idle = of[METRIC_WATTS].mean - of[QUANTITY_WATTS_ABOVE_IDLE].mean;
    if (isnan(idle) || page->series[page->count - 1].study != study)
        return;
    char text[64], number[AXIS_NUMBER_MAX];
    double height = axis_place(y, idle);
    pen_line(canvas, (Pen){GREY, .dash = DASH_LONG, .width = 1}, x->start, height, x->end, height);
    canvas_text(canvas, x->end, height - 9,
                text_format(text, sizeof text, "idle: %s W", axis_format_value(number, idle)),
                (TextStyle){SMALL_TEXT, GREY, .anchor = 1, .halo = true});
}

bool sweep_names_lowest(const Page *page, int quantity)
{
    return page->sweeps_threads && page->count <= NAMED_BEST_MAX && is_cost(quantity);
}

static void name_lowest(Canvas *canvas, Labels *labels, const Series *series, int quantity)
{
    const Group *lowest = series_lowest(series, quantity);
    if (!lowest)
        return;
    char text[64], number[AXIS_NUMBER_MAX];
    text_format(text, sizeof text, "%s %s", axis_format_value(number, lowest->of[quantity].mean),
                quantity == QUANTITY_TIME ? "s" : "J");
    labels_put(labels, canvas,
               (Point){.x = lowest->setting.threads, .y = lowest->of[quantity].mean}, text);
}

static void draw_line_panel(Canvas *canvas, const Page *page, const Panel *panel, Axis x,
                            double height)
{
    char title[128];
    Axis y = sheet_panel(canvas, title, height);
    sweep_scale(&y, page, panel->quantity);
    text_format(title, sizeof title, "%s%s", panel->title, y.log ? ", log scale" : "");
    axis_draw_left(canvas, &y, &x, true);
    axis_draw_bottom(canvas, &x, &y, true);
    if (panel->quantity == METRIC_WATTS)
        draw_idle(canvas, page, &x, &y);

    Labels labels = {.x = &x, .y = &y};
    page_for_each (series, page) {
        /* Series often coincide while there are cores to spare, so each stands a little aside. */
        Axis aside = x;
        double shift = ((double)(series - page->series) - (double)(page->count - 1) / 2) *
                       fmin(2, 8 / (double)page->count);
        aside.start += shift;
        aside.end += shift;
        Point *points = points_of(series, panel->quantity);
        pen_plot(canvas, series->pen, points, series->count, &aside, &y);
        labels_avoid(&labels, points, series->count, true);
        free(points);
    }
    if (sweep_names_lowest(page, panel->quantity))
        page_for_each (series, page)
            name_lowest(canvas, &labels, series, panel->quantity);
    labels_free(&labels);
}

void sweep_draw_lines(Canvas *canvas, const Page *page, const Panel *panels, int count)
{
    double legend = 0;
    page_draw_legend(page, canvas, &legend);
    Axis x = thread_axis(page);
    for (int i = 0; i < count; i++) {
        x.title = i < count - 1 ? NULL : x.log ? "Threads, log scale" : "Threads";
        draw_line_panel(canvas, page, &panels[i], x, count == 1 ? 380 : count == 2 ? 240 : 150);
    }
    canvas->height += AXIS_BOTTOM_ROOM - 12;
}
