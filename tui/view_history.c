/* The machine's totals over time, as area charts. */
#include "base/memory.h"
#include "tui/cpu_rows.h"
#include "tui/timeline.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { AXIS_WIDTH = 6, CHARTS_MAX = 8, CHART_WIDTH_MIN = 36, CHART_HEIGHT_MIN = 4 };

typedef struct {
    Metric metric;
    Ink ink;
    const char *title, *unit;
} Chart;

/* In order of interest: a machine with no counters gets those further down. */
static const Chart all_charts[] = {
    {METRIC_IPC, INK_ACCENT, "IPC", ""},
    {METRIC_WATTS, INK_POWER, "Power", "W"},
    {METRIC_SMT1_PCT, INK_SMT, "SMT mode", ""},
    {METRIC_JOB_PCT, INK_JOB, "Job's CPU", "%"},
    {METRIC_INSTRUCTIONS, INK_SMT + 1, "Instructions", "/s"},
    {METRIC_OTHER_PCT, INK_OTHER, "Other CPU", "%"},
    {METRIC_SWITCHES, INK_ACCENT, "Context switches", "/s"},
    {METRIC_FAULTS, INK_SMT + 2, "Page faults", "/s"},
    {METRIC_MIGRATIONS, INK_SMT + 1, "Migrations", "/s"},
};

static int steps_for(float value, double top, int steps)
{
    return value > 0 ? value < top ? (int)(value / top * steps + 0.5) : steps : 0;
}

static void fill_blocks(const Ui *ui, Area plot, const float *means, int count, double top, Ink ink)
{
    for (int x = 0; x < count; x++) {
        int eighths = steps_for(means[x], top, 8 * plot.height);
        if (!eighths &&
            !isnan(means[x])) /* a measured zero gets a faint line; a missing value none */
            area_put(plot, x, plot.height - 1, INK_FAINT, ui->glyphs->eighths[1]);
        for (int y = plot.height - 1; eighths > 0; y--, eighths -= 8)
            area_put(plot, x, y, ink, ui->glyphs->eighths[min_int(eighths, 8)]);
    }
}

static void fill_braille(Area plot, const float *means, int count, double top, Ink ink)
{
    static const unsigned char left_dots[] = {0, 0x40, 0x44, 0x46, 0x47};
    static const unsigned char right_dots[] = {0, 0x80, 0xa0, 0xb0, 0xb8};
    for (int i = 0; i < count; i += BRAILLE_ACROSS) {
        int heights[BRAILLE_ACROSS] = {0};
        for (int side = 0; side < BRAILLE_ACROSS && i + side < count; side++)
            if (!isnan(means[i + side])) /* the lowest dot stands for zero */
                heights[side] = 1 + steps_for(means[i + side], top, BRAILLE_DOWN * plot.height - 1);
        for (int y = plot.height - 1, left = heights[0], right = heights[1]; left > 0 || right > 0;
             y--, left -= BRAILLE_DOWN, right -= BRAILLE_DOWN)
            area_put(plot, i / BRAILLE_ACROSS, y, ink,
                     BRAILLE_BLANK + left_dots[clamp_int(left, 0, BRAILLE_DOWN)] +
                         right_dots[clamp_int(right, 0, BRAILLE_DOWN)]);
    }
}

/* Returns the top of the scale. */
static double plot_area(const Ui *ui, Area plot, const Timeline *line, const Chart *chart,
                        Pen *heading)
{
    float means[HISTORY_LENGTH], highest = 0;
    bool is_count = metric_info(ui->snapshot->metrics, chart->metric).is_count;
    timeline_means(line, chart->metric, is_count, means);
    for (int x = 0; x < line->steps; x++)
        highest = means[x] > highest ? means[x] : highest;
    double top = *chart->unit == '%' ? 100 : widget_round_up(highest);
    if (ui->glyphs->braille)
        fill_braille(plot, means, line->steps, top, chart->ink);
    else
        fill_blocks(ui, plot, means, line->steps, top, chart->ink);
    const HistoryPoint *latest = history_at(line->history, 0);
    double now = !latest ? NAN : latest->of[chart->metric] / (is_count ? latest->interval_s : 1);
    Figure figure = chart->metric == METRIC_WATTS
                        ? figure_in_units(now, chart->unit)
                        : figure_with(figure_metric(chart->metric, now), chart->unit);
    pen_text(heading, chart->ink | BOLD, figure.text);
    pen_glyph(heading, INK_PLAIN, ' ');
    return top;
}

static double plot_modes(const Ui *ui, Area plot, const Timeline *line)
{
    float means[HISTORY_LENGTH], below[HISTORY_LENGTH] = {0};
    for (int mode = 0; mode < widget_mode_count(ui); mode++) {
        wchar_t digit = '0' + (1 << mode);
        timeline_means(line, METRIC_SMT1_PCT + mode, false, means);
        for (int x = 0; x < line->steps; x++) {
            int from = (int)lroundf(below[x] * plot.height / 100);
            below[x] = fminf(below[x] + (means[x] > 0 ? means[x] : 0), 100);
            int to = (int)lroundf(below[x] * plot.height / 100);
            for (int y = from; y < to; y++)
                area_put(plot, x, plot.height - 1 - y, INK_SMT + mode, digit);
        }
    }
    return 100;
}

static void draw_time_span(const Timeline *line, Pen heading)
{
    if (!line->steps || pen_room(&heading) < 14)
        return;
    double seconds = timeline_seconds(line);
    Figure span = seconds < 100 ? figure_with(figure_fixed(ceil(seconds), 0), " s")
                                : figure_duration(seconds);
    Pen label = pen_take_right(&heading, 13);
    pen_text(&label, INK_DIM, " last ");
    pen_text(&label, INK_DIM, figure_with(span, " ").text);
}

static void draw_chart(const Ui *ui, Area area, const Chart *chart, bool with_span)
{
    bool all_cpu = chart->metric == METRIC_JOB_PCT && ui_jobless(ui);
    Pen heading = widget_panel(ui, &area, all_cpu ? "CPU" : chart->title);
    const char *mark = ui_mark(ui, chart->metric);
    pen_text(&heading, INK_WARNING, *mark == '~' ? "estimated " : *mark ? "substitute " : "");
    Area axis = area_take_left(&area, AXIS_WIDTH);
    Timeline line =
        timeline_fit(ui->history, area.width * (ui->glyphs->braille ? BRAILLE_ACROSS : 1));
    if (chart->metric == METRIC_SMT1_PCT && ui->glyphs->braille)
        line = timeline_halve(line);
    double top = chart->metric == METRIC_SMT1_PCT ? plot_modes(ui, area, &line)
                                                  : plot_area(ui, area, &line, chart, &heading);
    widget_axis(ui, axis, figure_count(top));
    if (with_span)
        draw_time_span(&line, heading);
}

static void draw_charts(const Ui *ui, Area area, int across, int down)
{
    const Chart *charts[CHARTS_MAX];
    int count = 0;
    for (const Chart *chart = all_charts; chart < all_charts + COUNT_OF(all_charts); chart++)
        if (count < min_int(across * down, CHARTS_MAX) &&
            (chart->metric == METRIC_WATTS ? ui_has : cpu_rows_have)(ui, chart->metric))
            charts[count++] = chart;
    across = clamp_int(count, 1, across);
    down = count / across;
    for (int row = 0; row < down; row++) {
        Area strip = area_take_top(&area, area.height / (down - row));
        for (int column = 0; column < across; column++)
            draw_chart(ui, area_take_share(&strip, across - column, 0),
                       charts[row * across + column], row == 0 && column == 0);
    }
}

void view_history(Ui *ui, Area area)
{
    int across = area.width >= 160 ? 2 : 1;
    int down = area.height / (CHART_HEIGHT_MIN + widget_panel_rows(ui));
    draw_charts(ui, area, across, clamp_int(down, 1, across == 1 ? 4 : 3));
}

void view_history_panel(Ui *ui, Area area)
{
    draw_charts(ui, area, clamp_int(area.width / CHART_WIDTH_MIN, 1, 4), area.height >= 20 ? 2 : 1);
}
