/* The meters of the whole machine: progress, power, CPU and SMT mode. */
#include "base/memory.h"
#include "tui/frame.h"
#include "tui/widgets.h"

enum { TWO_METERS_WIDTH = 70, LABEL_WIDTH = 6 };

/* Draws the label, and returns the place of the bar; the pen is left for the figures. */
static Pen begin_meter(Pen *pen, const char *label)
{
    Pen field = pen_take(pen, LABEL_WIDTH);
    pen_text(&field, INK_DIM, label);
    return pen_take(pen, pen_room(pen) - (pen_room(pen) < 48 ? 22 : 32));
}

static void draw_main_figure(Pen *pen, Figure figure, const char *unit)
{
    figure = figure_with(figure, unit);
    pen_right(pen, INK_PLAIN | BOLD, figure.text, max_int(figure_length(figure) + 1, 6));
}

/* Left out, not cut, when it is missing or there is no room. */
static void draw_detail(Pen *pen, const char *before, Figure figure, const char *after)
{
    if (figure_missing(figure) ||
        (int)(strlen(before) + strlen(figure.text) + strlen(after)) > pen_room(pen))
        return;
    pen_text(pen, INK_DIM, before);
    pen_text(pen, INK_PLAIN, figure.text);
    pen_text(pen, INK_DIM, after);
}

static void draw_absence(Pen bar, Pen pen, const char *text)
{
    pen_text(&(Pen){bar.at, pen.end}, INK_DIM, text);
}

static void meter_progress(const Ui *ui, Pen pen)
{
    const Snapshot *snapshot = ui->snapshot;
    const RunRow *run = &snapshot->run;
    bool running = snapshot->phase == PHASE_RUNNING;
    Figure elapsed = running ? figure_clock(run->elapsed_s) : figure_duration(run->elapsed_s);
    const Run ending = {.flags = run->flags, .exit_status = run->exit_status};
    double done = running ? snapshot->sample.total.of[METRIC_PROGRESS_PCT]
                  : run->number && run_is_result(&ending) ? 100
                                                          : NAN;
    Pen bar = begin_meter(&pen, isnan(done) ? "Time" : "Done");
    if (isnan(done)) {
        bar.end = pen.end;
        pen_text(&bar, INK_PLAIN | BOLD, elapsed.text);
        if (running && snapshot->mode != MODE_WATCH)
            pen_text(&bar, INK_DIM, "  no progress reported");
        return;
    }
    widget_bar(ui, bar, INK_ACCENT, done / 100);
    draw_main_figure(&pen, figure_fixed(floor(done), 0), "%");
    bool both = pen_room(&pen) > 20 || !running || isnan(snapshot->seconds_left);
    if (both)
        draw_detail(&pen, "  in ", elapsed, "");
    if (running)
        draw_detail(&pen, "  ~", figure_clock(snapshot->seconds_left), " left");
}

static void meter_cpu(const Ui *ui, Pen pen)
{
    const Values *total = ui->reading.total;
    widget_busy_bar(ui, begin_meter(&pen, "CPU"), total);
    draw_main_figure(&pen, figure_fixed(total->of[METRIC_JOB_PCT], 0), "%");
    draw_detail(&pen, "  IPC ", figure_fixed(total->of[METRIC_IPC], 2), ui_mark(ui, METRIC_IPC));
    draw_detail(&pen, "  ", figure_fixed(total->of[METRIC_GHZ], 2), " GHz");
    draw_detail(&pen, "  other ", figure_fixed(total->of[METRIC_OTHER_PCT], 0), "%");
}

static void meter_power(const Ui *ui, Pen pen)
{
    const RunRow *run = &ui->snapshot->run;
    Pen bar = begin_meter(&pen, "Power");
    const HistoryPoint *now = history_at(ui->history, 0); /* live, even beside averages */
    Figure celsius = figure_fixed(now ? now->of[METRIC_CELSIUS] : NAN, 0);
    if (!ui_has(ui, METRIC_WATTS) || run->flags & FLAG_FROZEN_SENSOR) {
        bar.end = pen.end;
        pen_text(&bar, INK_DIM, ui_has(ui, METRIC_WATTS) ? "sensor frozen" : "not measured");
        draw_detail(&bar, "  ", celsius, " C");
        return;
    }
    double watts = now ? now->of[METRIC_WATTS] : NAN;
    widget_bar(ui, bar, INK_POWER, watts / widget_round_up(ui->peak_watts));
    draw_main_figure(&pen, figure_in_units(watts, "W"), "");
    pen_text(&pen, INK_WARNING, ui_mark(ui, METRIC_WATTS));
    draw_detail(&pen, "  ", celsius, " C");
    draw_detail(&pen, "  ", figure_in_units(run->figures.total.of[METRIC_JOULES], "J"), "");
    draw_detail(&pen, "  idle ", figure_in_units(run->figures.idle_watts, "W"), "");
}

/* In the place of the SMT modes, on a machine that has none. */
static void meter_kernel(const Ui *ui, Pen pen)
{
    static const struct {
        Metric metric;
        const char *unit;
    } rates[] = {{METRIC_SWITCHES, " switches/s"},
                 {METRIC_FAULTS, " faults/s"},
                 {METRIC_MIGRATIONS, " migrations/s"}};
    pen_text(&pen, INK_DIM, ui_has(ui, METRIC_FAULTS) ? "Rate" : "Rate  not measured");
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        double rate = ui->reading.total->of[rates[i].metric] * ui_scale(ui, rates[i].metric);
        draw_detail(&pen, "  ", figure_count(round(rate)), rates[i].unit);
    }
}

static void meter_mode(const Ui *ui, Pen pen)
{
    static const char *const names[SMT_MODES] = {" SMT1 ", " SMT2 ", " SMT4 ", " SMT8 "};
    const double *shares = &ui->reading.total->of[METRIC_SMT1_PCT];
    Pen bar = begin_meter(&pen, "Mode");
    int count = widget_mode_count(ui), top = 0;
    for (int mode = 1; mode < count; mode++)
        if (shares[mode] > shares[top] || isnan(shares[top]))
            top = mode;
    if (isnan(shares[top])) {
        draw_absence(bar, pen, ui_has(ui, METRIC_SMT1_PCT) ? "-" : "not measured");
        return;
    }
    widget_mode_bar(bar, ui->reading.total);
    bool all = pen_room(&pen) >= 10 * count + 1;
    pen_take(&pen, 1);
    for (int mode = 0; mode < count; mode++) {
        if (!all && mode != top)
            continue;
        pen_text(&pen, (INK_SMT + mode) | (mode == top ? BOLD : 0), names[mode]);
        pen_text(&pen, INK_WARNING, ui_mark(ui, METRIC_SMT1_PCT + mode));
        pen_text(&pen, mode == top ? BOLD : INK_PLAIN,
                 figure_with(figure_fixed(shares[mode], 0), "%").text);
    }
    const char *origin = ui_origin(ui, METRIC_SMT1_PCT + top);
    if ((int)strlen(origin) < pen_room(&pen))
        pen_right(&pen, INK_DIM, origin, (int)strlen(origin) + 1);
}

void meters_draw(const Ui *ui, Area *area)
{
    void (*const meters[])(const Ui *,
                           Pen) = {meter_progress, meter_power, meter_cpu,
                                   widget_mode_count(ui) > 1 ? meter_mode : meter_kernel};
    int across = area->width >= TWO_METERS_WIDTH ? 2 : 1;
    int rows = ui_cramped(ui) ? 1 : (int)COUNT_OF(meters) / across;
    Area rest = area_inset(area_take_top(area, rows));
    for (int column = 0; column < across; column++) {
        Area side = area_take_share(&rest, across - column, 2);
        for (int row = 0; row < rows; row++)
            meters[row * across + column](ui, area_row(side, row));
    }
}
