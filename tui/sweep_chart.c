#include "tui/sweep_chart.h"

#include "analysis/tuning.h"
#include "base/text.h"
#include "tui/widgets.h"

enum { AXIS_WIDTH = 9, WIDTH_MIN = 52, HEIGHT_MIN = 12 };

typedef struct {
    const Ui *ui;
    const Study *study;
    Area plot;
    bool of_speed;
    double least, most, top;
} Chart;

/* In cells. */
typedef struct {
    double x, y;
} Point;

static double place_of_setting(const Study *study, const Setting *setting)
{
    return dimension_number(study->axis, setting_get(setting, study->axis));
}

static double place_of(const Study *study, const Group *group)
{
    return place_of_setting(study, &group->setting);
}

static Quantity charted_quantity(const Study *study)
{
    bool by_energy =
        study->aim.goal == GOAL_LEAST_ENERGY && study->verdicts[GOAL_LEAST_ENERGY].choice;
    return by_energy ? METRIC_JOULES : study_main_quantity(study);
}

static double bound_of(const Study *study, const Run *run)
{
    return quantity_of_run(run, charted_quantity(study));
}

/* A run that was stopped for having lost has a place on the chart, if it has the figure. */
static const Run *next_bound(const Study *study, size_t *index)
{
    const Run *run;
    while ((run = tuning_next_bound(study, index)) &&
           isnan(place_of_setting(study, &run->context->setting) + bound_of(study, run)))
        continue;
    return run;
}

bool sweep_chart_worthwhile(const Study *study)
{
    bool varied = false;
    study_for_each (group, study) {
        if (isnan(place_of(study, group)))
            return false;
        varied |= place_of(study, group) != place_of(study, study->groups);
    }
    const Run *bound;
    for (size_t i = 0; study->group_count && (bound = next_bound(study, &i));)
        varied |=
            place_of_setting(study, &bound->context->setting) != place_of(study, study->groups);
    return varied;
}

static double value_of(const Chart *chart, const Group *group)
{
    return chart->of_speed ? group->speedup : group->of[charted_quantity(chart->study)].mean;
}

/* For time, the axis is a scale of doublings, which is how sweeps step. For speed it is
 * evenly spaced, so that perfect scaling is a straight line. */
static Point point_at(const Chart *chart, double place, double value)
{
    double across = chart->of_speed || chart->least <= 0
                        ? (place - chart->least) / (chart->most - chart->least)
                        : log(place / chart->least) / log(chart->most / chart->least);
    /* These also catch NAN, as from an axis with a single place. */
    across = fmin(fmax(across, 0), 1);
    double down = fmin(fmax(1 - value / chart->top, 0), 1);
    return (Point){floor(1 + across * (chart->plot.width - 4)) + 0.5,
                   down * (chart->plot.height - 0.01)};
}

static Point point_of(const Chart *chart, const Group *group)
{
    return point_at(chart, place_of(chart->study, group), value_of(chart, group));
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

/* Each mark is the digit of its SMT level; those that would hide each other stand in a row. */
static void draw_marks(const Chart *chart, const Study *study)
{
    study_for_each (group, study) {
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

static void draw_place(const Chart *chart, Pen pen, double place)
{
    Figure count = {""};
    text_format(count.text, sizeof count.text, "%.10g", place);
    pen_take(&pen, min_int((int)point_at(chart, place, 0).x - 1,
                           pen_room(&pen) - figure_length(count) - 1));
    pen = pen_take(&pen, figure_length(count) + 2);
    bool is_free = pen_blank(pen);
    pen_take(&pen, 1);
    if (is_free)
        pen_text(&pen, INK_DIM, count.text);
}

static void draw_bounds(const Chart *chart, Pen places)
{
    const Run *bound;
    for (size_t i = 0; !chart->of_speed && (bound = next_bound(chart->study, &i));) {
        double place = place_of_setting(chart->study, &bound->context->setting);
        Point point = point_at(chart, place, bound_of(chart->study, bound));
        area_put(chart->plot, (int)point.x, (int)point.y, INK_ERROR | BOLD, 'x');
        draw_place(chart, places, place);
    }
}

static void draw_chart(const Ui *ui, Area area, const Study *study, bool of_speed)
{
    Quantity quantity = charted_quantity(study);
    const char *across = dimension_info(study->axis)->name;
    char title[2 * GOAL_TEXT_MAX];
    text_format(title, sizeof title, "%s by %s",
                of_speed                    ? "Speed"
                : quantity == QUANTITY_TIME ? "Time"
                : quantity == METRIC_JOULES ? "Energy"
                                            : quantity_info(quantity).name,
                across);
    Pen heading = widget_panel(ui, &area, title);
    pen_text(&heading, INK_DIM, of_speed ? "against the first row " : "marks are SMT levels ");
    Pen counts = area_row(area_take_bottom(&area, 1), 0);
    pen_right(&counts, INK_DIM, text_format(title, AXIS_WIDTH + 1, "%.8s ", across), AXIS_WIDTH);
    Area axis = area_take_left(&area, AXIS_WIDTH);
    Chart chart = {ui, study, area, of_speed, .least = INFINITY};
    double highest = 0;
    study_for_each (group, study) {
        chart.least = fmin(chart.least, place_of(study, group));
        chart.most = fmax(chart.most, place_of(study, group));
        highest = fmax(highest, value_of(&chart, group));
        if (!(isfinite(value_of(&chart, group)) && value_of(&chart, group) >= 0))
            return;
    }
    const Run *bound;
    for (size_t i = 0; (bound = next_bound(study, &i));) {
        chart.least = fmin(chart.least, place_of_setting(study, &bound->context->setting));
        chart.most = fmax(chart.most, place_of_setting(study, &bound->context->setting));
        highest = of_speed ? highest : fmax(highest, bound_of(study, bound));
    }
    chart.top = widget_round_up(highest);
    widget_axis(ui, axis,
                of_speed ? figure_with(figure_count(chart.top), "x")
                         : figure_quantity(quantity, chart.top));
    for (const Group *group = study->groups + 1; group < study->groups + study->group_count;
         group++)
        if (setting_differences(&group[-1].setting, &group->setting) == DIMENSION_BIT(study->axis))
            draw_line(&chart, widget_smt_ink(group->setting.smt), point_of(&chart, group - 1),
                      point_of(&chart, group));
    for (size_t i = study->group_count; i-- > 0;)
        draw_place(&chart, counts, place_of(study, &study->groups[i]));
    draw_bounds(&chart, counts);
    draw_marks(&chart, study);
}

void sweep_chart_draw(const Ui *ui, Area area, const Study *study)
{
    bool with_speed = charted_quantity(study) == QUANTITY_TIME;
    bool beside = with_speed && area.width >= 2 * WIDTH_MIN;
    bool below = with_speed && !beside && area.height >= 2 * HEIGHT_MIN;
    Area first =
        beside ? area_take_share(&area, 2, 0) : area_take_top(&area, area.height / (1 + below));
    draw_chart(ui, first, study, false);
    if (beside || below)
        draw_chart(ui, area, study, true);
}
