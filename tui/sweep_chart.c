#include "tui/sweep_chart.h"

#include "tui/widgets.h"

enum { AXIS_WIDTH = 9, WIDTH_MIN = 52, HEIGHT_MIN = 12 };

typedef struct {
    const Ui *ui;
    Area plot;
    bool of_speed;
    double least, most, top;
} Chart;

/* In cells. */
typedef struct {
    double x, y;
} Point;

bool sweep_chart_worthwhile(const Study *study)
{
    bool varied = false;
    for (size_t i = 0; i < study->group_count; i++) {
        if (!study->groups[i].setting.threads)
            return false;
        varied |= study->groups[i].setting.threads != study->groups[0].setting.threads;
    }
    return varied;
}

static double value_of(const Chart *chart, const Group *group)
{
    return chart->of_speed ? group->speedup : group->of[QUANTITY_TIME].mean;
}

/* For time, threads are on a scale of doublings, which is how sweeps step. For speed they are
 * evenly spaced, so that perfect scaling is a straight line. */
static Point point_of(const Chart *chart, const Group *group)
{
    double threads = group->setting.threads;
    double across = chart->of_speed ? (threads - chart->least) / (chart->most - chart->least)
                                    : log(threads / chart->least) / log(chart->most / chart->least);
    double down = 1 - value_of(chart, group) / chart->top;
    return (Point){floor(1 + across * (chart->plot.width - 4)) + 0.5,
                   down * (chart->plot.height - 0.01)};
}

static void draw_line(const Chart *chart, Style style, Point from, Point to)
{
    int steps = (int)fmax(2 * fabs(to.x - from.x), 4 * fabs(to.y - from.y)) + 1;
    for (int step = 0; step <= steps; step++) {
        double x = from.x + (to.x - from.x) * step / steps;
        double y = from.y + (to.y - from.y) * step / steps;
        if (chart->ui->glyphs->braille)
            area_add_dot(chart->plot, (int)(BRAILLE_ACROSS * x), (int)(BRAILLE_DOWN * y), style);
        else
            area_put(chart->plot, (int)x, (int)y, style, '.');
    }
}

static bool same_series(Setting a, Setting b)
{
    a.threads = b.threads;
    return setting_equal(&a, &b);
}

/* Each mark is the digit of its SMT level; those that would hide each other stand in a row. */
static void draw_marks(const Chart *chart, const Study *study)
{
    for (const Group *group = study->groups; group < study->groups + study->group_count; group++) {
        Point point = point_of(chart, group);
        int smt = group->setting.smt;
        Pen pen = area_row(chart->plot, (int)point.y);
        Style style = BADGE(widget_smt_ink(smt));
        wchar_t digit = smt >= 1 && smt <= 9 ? '0' + smt : '?';
        pen_take(&pen, (int)point.x);
        for (int moves = 0;
             moves < 2 && pen_room(&pen) && PAPER_OF(*pen.at) && *pen.at != cell_make(style, digit);
             moves++)
            pen_take(&pen, 1);
        pen_glyph(&pen, style, digit);
    }
}

static void draw_thread_counts(const Chart *chart, Pen row, const Study *study)
{
    for (size_t i = study->group_count; i-- > 0;) {
        Figure count = figure_fixed(study->groups[i].setting.threads, 0);
        Pen pen = row;
        pen_take(&pen, min_int((int)point_of(chart, &study->groups[i]).x - 1,
                               pen_room(&pen) - figure_length(count) - 1));
        pen = pen_take(&pen, figure_length(count) + 2);
        bool is_free = pen_blank(pen);
        pen_take(&pen, 1);
        if (is_free)
            pen_text(&pen, INK_DIM, count.text);
    }
}

static void draw_chart(const Ui *ui, Area area, const Study *study, bool of_speed)
{
    Pen heading = widget_panel(ui, &area, of_speed ? "Speed by threads" : "Time by threads");
    pen_text(&heading, INK_DIM, of_speed ? "against the first row " : "marks are SMT levels ");
    Pen counts = area_row(area_take_bottom(&area, 1), 0);
    pen_right(&counts, INK_DIM, "threads ", AXIS_WIDTH);
    Area axis = area_take_left(&area, AXIS_WIDTH);
    Chart chart = {ui, area, of_speed, .least = INFINITY};
    double highest = 0;
    for (const Group *group = study->groups; group < study->groups + study->group_count; group++) {
        chart.least = fmin(chart.least, group->setting.threads);
        chart.most = fmax(chart.most, group->setting.threads);
        highest = fmax(highest, value_of(&chart, group));
        if (!isfinite(value_of(&chart, group)))
            return;
    }
    chart.top = widget_round_up(highest);
    widget_axis(ui, axis,
                of_speed ? figure_with(figure_count(chart.top), "x") : figure_duration(chart.top));
    for (const Group *group = study->groups + 1; group < study->groups + study->group_count;
         group++)
        if (same_series(group[-1].setting, group->setting))
            draw_line(&chart, widget_smt_ink(group->setting.smt), point_of(&chart, group - 1),
                      point_of(&chart, group));
    draw_marks(&chart, study);
    draw_thread_counts(&chart, counts, study);
}

void sweep_chart_draw(const Ui *ui, Area area, const Study *study)
{
    bool beside = area.width >= 2 * WIDTH_MIN, below = !beside && area.height >= 2 * HEIGHT_MIN;
    Area first =
        beside ? area_take_share(&area, 2, 0) : area_take_top(&area, area.height / (1 + below));
    draw_chart(ui, first, study, false);
    if (beside || below)
        draw_chart(ui, area, study, true);
}
