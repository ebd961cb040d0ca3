/* The machine's totals over time, as area charts. */
#include "base/memory.h"
#include "tui/cpu_rows.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { AXIS_WIDTH = 6, CHARTS_MAX = 6, CHART_WIDTH_MIN = 36, CHART_HEIGHT_MIN = 5 };

typedef struct {
    Metric metric;
    Ink ink;
    const char *title, *unit;
} Chart;

/* In order of interest: a machine with no counters gets those further down. */
static const Chart all_charts[] = {
    {METRIC_IPC, INK_ACCENT, "IPC", ""},
    {METRIC_WATTS, INK_POWER, "Power", " W"},
    {METRIC_SMT1_PCT, INK_SMT, "SMT mode", ""},
    {METRIC_JOB_PCT, INK_JOB, "Job's CPU", "%"},
    {METRIC_INSTRUCTIONS, INK_SMT + 1, "Instructions", "/s"},
    {METRIC_OTHER_PCT, INK_OTHER, "Other CPU", "%"},
    {METRIC_SWITCHES, INK_ACCENT, "Context switches", "/s"},
    {METRIC_FAULTS, INK_SMT + 2, "Page faults", "/s"},
    {METRIC_MIGRATIONS, INK_SMT + 1, "Migrations", "/s"},
};

/* Each column is the mean of a fixed stretch of ticks, so that a new tick changes only the last
 * one. That, and not scrolling at every tick, is what keeps a refresh small. */
typedef struct {
    const History *history;
    int columns, ticks_per_column;
    int oldest; /* the age of the first column's first tick */
} Timeline;

static Timeline timeline_for(const History *history, int width)
{
    Timeline line = {history, .ticks_per_column = 1};
    width = clamp_int(width, 1, HISTORY_LENGTH);
    while (history->added > (unsigned long)(width * line.ticks_per_column) &&
           width * (line.ticks_per_column + 1) <= HISTORY_LENGTH)
        line.ticks_per_column++;
    unsigned long step = (unsigned long)line.ticks_per_column;
    unsigned long begun = (history->added + step - 1) / step;
    line.columns = begun < (unsigned long)width ? (int)begun : width;
    line.oldest = (int)(history->added - (begun - (unsigned long)line.columns) * step) - 1;
    return line;
}

static void timeline_means(const Timeline *line, Metric metric, bool is_count, float *means)
{
    for (int column = 0, age = line->oldest; column < line->columns; column++) {
        float sum = 0, seconds = 0;
        for (int i = 0; i < line->ticks_per_column && age >= 0; i++, age--) {
            const HistoryPoint *point = history_at(line->history, age);
            if (!isnan(point->of[metric])) {
                sum += point->of[metric] * (is_count ? 1 : point->interval_s);
                seconds += point->interval_s;
            }
        }
        means[column] = seconds > 0 ? sum / seconds : NAN;
    }
}

/* Returns the top of the scale. */
static double plot_area(const Ui *ui, Area plot, const Timeline *line, const Chart *chart,
                        Pen *heading)
{
    float means[HISTORY_LENGTH], highest = 0;
    bool is_count = metric_info(ui->snapshot->metrics, chart->metric).is_count;
    timeline_means(line, chart->metric, is_count, means);
    for (int x = 0; x < line->columns; x++)
        highest = means[x] > highest ? means[x] : highest;
    double top = *chart->unit == '%' ? 100 : widget_round_up(highest);
    for (int x = 0; x < line->columns; x++) {
        if (isnan(means[x]))
            continue;
        double share = means[x] > 0 ? means[x] < top ? means[x] / top : 1 : 0;
        int eighths = (int)(share * 8 * plot.height + 0.5);
        if (!eighths) /* zero, as against not measured */
            area_put(plot, x, plot.height - 1, INK_FAINT, ui->glyphs->eighths[1]);
        for (int y = plot.height - 1; eighths > 0; y--, eighths -= 8)
            area_put(plot, x, y, chart->ink, ui->glyphs->eighths[min_int(eighths, 8)]);
    }
    const HistoryPoint *latest = history_at(line->history, 0);
    double now = !latest ? NAN : latest->of[chart->metric] / (is_count ? latest->interval_s : 1);
    pen_text(heading, INK_PLAIN | BOLD,
             figure_with(figure_metric(chart->metric, now), chart->unit).text);
    pen_glyph(heading, INK_PLAIN, ' ');
    return top;
}

static double plot_modes(const Ui *ui, Area plot, const Timeline *line, Pen *heading)
{
    float means[HISTORY_LENGTH], below[HISTORY_LENGTH] = {0};
    for (int mode = 0; mode < widget_mode_count(ui); mode++) {
        wchar_t digit = '0' + (1 << mode);
        pen_glyph(heading, BADGE(INK_SMT + mode), digit);
        pen_glyph(heading, INK_PLAIN, ' ');
        timeline_means(line, METRIC_SMT1_PCT + mode, false, means);
        for (int x = 0; x < line->columns; x++) {
            int from = (int)lroundf(below[x] * plot.height / 100);
            below[x] = fminf(below[x] + (means[x] > 0 ? means[x] : 0), 100);
            int to = (int)lroundf(below[x] * plot.height / 100);
            /* In colour, the bottom row of each band still names it. */
            for (int y = from; y < to; y++)
                area_put(plot, x, plot.height - 1 - y,
                         ui->options.color ? BADGE(INK_SMT + mode) : INK_PLAIN,
                         y == from || !ui->options.color ? digit : ' ');
        }
    }
    return 100;
}

static void draw_time_span(const Timeline *line, Pen heading)
{
    const HistoryPoint *oldest = history_at(line->history, max_int(line->oldest, 0));
    if (!oldest || pen_room(&heading) < 14)
        return;
    double seconds = 0;
    for (int age = 0; age <= line->oldest; age++)
        seconds += history_at(line->history, age)->interval_s;
    Figure span = seconds < 100 ? figure_with(figure_fixed(ceil(seconds), 0), " s")
                                : figure_duration(seconds);
    Pen label = pen_take_right(&heading, 13);
    pen_text(&label, INK_DIM, " last ");
    pen_text(&label, INK_DIM, figure_with(span, " ").text);
}

static void draw_chart(const Ui *ui, Area area, const Chart *chart, bool with_span)
{
    Pen heading = widget_heading(ui, &area, chart->title);
    const char *mark = ui_mark(ui, chart->metric);
    pen_text(&heading, INK_WARNING, *mark == '~' ? "estimated " : *mark ? "substitute " : "");
    Area axis = area_take_left(&area, AXIS_WIDTH);
    Timeline line = timeline_for(ui->history, area.width);
    double top = chart->metric == METRIC_SMT1_PCT ? plot_modes(ui, area, &line, &heading)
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
            draw_chart(ui, area_take_share(&strip, across - column, 2),
                       charts[row * across + column], row == 0 && column == across - 1);
    }
}

void view_history(Ui *ui, Area area)
{
    int across = area.width >= 160 ? 2 : 1;
    draw_charts(ui, area, across,
                clamp_int(area.height / CHART_HEIGHT_MIN, 1, across == 1 ? 4 : 3));
}

void view_history_panel(Ui *ui, Area area)
{
    int down = area.height >= 16 ? 2 : 1;
    int across = clamp_int(area.width / CHART_WIDTH_MIN, 1, 3);
    draw_charts(ui, area, down == 2 && !ui_has(ui, METRIC_IPC) ? min_int(across, 2) : across, down);
}
