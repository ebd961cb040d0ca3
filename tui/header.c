/* The machine, the run, and the meters of the whole machine. */
#include <string.h>

#include "base/memory.h"
#include "tui/frame.h"
#include "tui/widgets.h"

enum { SHORT_SCREEN = 16, TWO_METERS_WIDTH = 72, LABEL_WIDTH = 6 };

/* Moves what was written in `text`, up to `written`, to the right end of the pen's row. */
static void move_right(Pen *pen, Pen text, const Cell *written)
{
    int width = (int)(written - text.at);
    if (width <= pen_room(pen))
        memcpy(pen_take_right(pen, width).at, text.at, sizeof(Cell) * (size_t)width);
}

static void draw_badge(Pen *pen, bool shown, Ink ink, const char *text)
{
    if (!shown)
        return;
    Pen badge = pen_take_right(pen, (int)strlen(text) + 2);
    pen_fill(badge, BADGE(ink), ' ');
    pen_take(&badge, 1);
    pen_text(&badge, BADGE(ink), text);
    pen_take_right(pen, 1);
}

static void draw_shape(const Ui *ui, Pen *pen)
{
    const Topology *topology = ui->snapshot->topology;
    pen_text(pen, BAND, figure_fixed(topology->core_count, 0).text);
    pen_text(pen, BAND, topology->core_count == 1 ? " core" : " cores");
    if (topology->max_smt == 1) {
        pen_text(pen, BAND, ", no SMT");
        return;
    }
    if (topology->core_count * topology->max_smt == topology->present_count) {
        pen_glyph(pen, BAND, ' ');
        pen_glyph(pen, BAND, ui->glyphs->times);
        pen_right(pen, BAND, figure_fixed(topology->max_smt, 0).text, 2);
    } else {
        pen_text(pen, BAND, ", ");
        pen_text(pen, BAND, figure_with(figure_fixed(topology->present_count, 0), " CPUs").text);
    }
    if (topology->online_count < topology->present_count) {
        pen_text(pen, BAND, ", ");
        pen_text(pen, BAND, figure_with(figure_fixed(topology->online_count, 0), " online").text);
        pen_text(pen, BAND, topology->smt ? "" : " (mixed)");
    }
}

static void draw_title(const Ui *ui, Pen pen)
{
    const Snapshot *snapshot = ui->snapshot;
    pen_fill(pen, BAND, ' ');
    pen_text(&pen, BADGE(INK_ACCENT), " smtmon ");
    pen_take(&pen, 1);
    draw_badge(&pen, snapshot->synthetic, INK_WARNING, "SYNTHETIC");
    draw_badge(&pen, ui->pause, INK_ACCENT, "FROZEN");
    draw_badge(&pen, snapshot->machine_changed, INK_WARNING, "MACHINE CHANGED");
    draw_badge(&pen, snapshot->mode == MODE_REPLAY, INK_JOB, "REPLAY");
    draw_badge(&pen, snapshot->mode == MODE_DEMO, INK_JOB, "DEMO");
    draw_badge(&pen, snapshot->recording && snapshot->mode != MODE_REPLAY, INK_ERROR, "REC");
    if (!isnan(snapshot->monitor_pct) && pen_room(&pen) > 44) {
        Pen cost = pen_take_right(&pen, 17);
        pen_text(&cost, BAND, "  own CPU");
        pen_right(&cost, BAND, figure_with(figure_fixed(snapshot->monitor_pct, 2), "%").text, 7);
    }
    draw_shape(ui, &pen);
    if (*snapshot->topology->model && pen_room(&pen) > 8) {
        widget_separator(ui, &pen, BAND);
        widget_clipped(ui, &pen, BAND | BOLD, snapshot->topology->model);
    }
    if (snapshot->recording && pen_room(&pen) > 8) {
        widget_separator(ui, &pen, BAND);
        widget_clipped(ui, &pen, BAND, snapshot->recording);
    }
}

static void draw_phase(const Ui *ui, Pen *pen)
{
    const Snapshot *snapshot = ui->snapshot;
    const Run *run = &snapshot->run;
    if (snapshot->phase == PHASE_PREPARING) {
        pen_text(pen, INK_WARNING, "preparing");
    } else if (snapshot->phase == PHASE_RUNNING) {
        pen_text(pen, INK_JOB | BOLD, run->flags & FLAG_WARMUP ? "warming up" : "running");
    } else if (run->flags & FLAG_STOPPED) {
        pen_text(pen, INK_WARNING, "stopped");
    } else if (run->exit_status > 0) {
        pen_text(pen, INK_ERROR | BOLD, "failed with status ");
        pen_text(pen, INK_ERROR | BOLD, figure_fixed(run->exit_status, 0).text);
    } else {
        pen_text(pen, INK_PLAIN, run->number ? "finished" : "ready");
    }
}

static void draw_plan(const Ui *ui, Pen *pen)
{
    const Snapshot *snapshot = ui->snapshot;
    if (snapshot->mode == MODE_REPLAY) {
        pen_text(pen, INK_PLAIN | BOLD,
                 snapshot->replay.ended    ? "  ended"
                 : snapshot->replay.paused ? "  paused"
                                           : "  playing");
        pen_glyph(pen, INK_PLAIN, ' ');
        pen_text(pen, INK_PLAIN, figure_count(snapshot->replay.speed).text);
        pen_glyph(pen, INK_PLAIN, ui->glyphs->times);
        pen_glyph(pen, INK_PLAIN, ' ');
        widget_bar(ui, pen_take(pen, ui->frame.width / 8), INK_ACCENT, snapshot->replay.position);
    } else if (snapshot->sweep.total && snapshot->mode == MODE_JOB) {
        pen_text(pen, INK_DIM, "  Sweep ");
        pen_text(pen, INK_PLAIN, figure_with(figure_fixed(snapshot->sweep.done, 0), " of ").text);
        pen_text(pen, INK_PLAIN, figure_fixed(snapshot->sweep.total, 0).text);
        if (!isnan(snapshot->sweep.seconds_left)) {
            pen_text(pen, INK_PLAIN, ", ~");
            pen_text(pen, INK_PLAIN, figure_duration(snapshot->sweep.seconds_left).text);
            pen_text(pen, INK_PLAIN, " left");
        }
    } else if (snapshot->mode == MODE_JOB) {
        bool same = setting_equal(&snapshot->next, &snapshot->run.setting);
        pen_text(pen, INK_DIM, "  Next ");
        widget_setting(pen, same ? INK_DIM : INK_ACCENT | BOLD, &snapshot->next);
    }
}

static void draw_run(const Ui *ui, Pen pen)
{
    const Snapshot *snapshot = ui->snapshot;
    const Run *run = &snapshot->run;
    const char *command = run->number ? run->command : snapshot->next_job;
    if (snapshot->mode == MODE_WATCH) {
        pen_text(&pen, INK_DIM, "Watch ");
        widget_clipped(ui, &pen, INK_PLAIN | BOLD, *command ? command : "the whole machine");
        return;
    }
    Cell cells[100] = {0};
    Pen plan = {cells, cells + COUNT_OF(cells)}, start = plan;
    draw_plan(ui, &plan);
    pen_text(&pen, INK_DIM, "Run   ");
    if (run->number)
        pen_text(&pen, INK_PLAIN | BOLD, figure_with(figure_fixed(run->number, 0), " ").text);
    draw_phase(ui, &pen);
    move_right(&pen, start, plan.at);
    if (run->number && pen_room(&pen) > 6) {
        widget_separator(ui, &pen, INK_DIM);
        widget_setting(&pen, widget_smt_ink(run->setting.smt) | BOLD, &run->setting);
    }
    if (*command && pen_room(&pen) > 8) {
        widget_separator(ui, &pen, INK_DIM);
        widget_clipped(ui, &pen, INK_DIM, command);
    }
}

/* Draws the label, and returns the place of the bar; the pen is left for the figures. */
static Pen begin_meter(Pen *pen, const char *label)
{
    Pen field = pen_take(pen, LABEL_WIDTH);
    pen_text(&field, INK_DIM, label);
    return pen_take(pen, pen_room(pen) - (pen_room(pen) < 48 ? 22 : 32));
}

static void draw_main_figure(Pen *pen, Figure figure, const char *unit)
{
    pen_right(pen, INK_PLAIN | BOLD, figure_with(figure, unit).text, 6);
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
    const Run *run = &snapshot->run;
    bool running = snapshot->phase == PHASE_RUNNING;
    double done = running ? snapshot->sample.total.of[METRIC_PROGRESS_PCT]
                  : run->number && run_is_result(run) ? 100
                                                      : NAN;
    Pen bar = begin_meter(&pen, isnan(done) ? "Time" : "Done");
    if (isnan(done)) {
        bar.end = pen.end;
        pen_text(&bar, INK_PLAIN | BOLD, figure_duration(run->elapsed_s).text);
        if (running && snapshot->mode != MODE_WATCH)
            pen_text(&bar, INK_DIM, "  no progress reported");
        return;
    }
    widget_bar(ui, bar, INK_ACCENT, done / 100);
    draw_main_figure(&pen, figure_fixed(floor(done), 0), "%");
    bool both = pen_room(&pen) > 20 || !running || isnan(snapshot->seconds_left);
    if (both)
        draw_detail(&pen, "  in ", figure_duration(run->elapsed_s), "");
    if (running)
        draw_detail(&pen, "  ~", figure_duration(snapshot->seconds_left), " left");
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
    const Run *run = &ui->snapshot->run;
    Pen bar = begin_meter(&pen, "Power");
    if (!ui_has(ui, METRIC_WATTS)) {
        draw_absence(bar, pen, "not measured");
        return;
    }
    double watts = ui->reading.total->of[METRIC_WATTS];
    widget_bar(ui, bar, INK_POWER, watts / widget_round_up(ui->peak_watts));
    draw_main_figure(&pen, figure_count(watts), " W");
    pen_text(&pen, INK_WARNING, ui_mark(ui, METRIC_WATTS));
    draw_detail(&pen, "  ", figure_count(run->total.of[METRIC_JOULES]), " J");
    draw_detail(&pen, "  idle ", figure_count(run->idle_watts), " W");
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
    if (count == 1 || isnan(shares[top])) {
        draw_absence(bar, pen,
                     count == 1                    ? "one thread on each core"
                     : ui_has(ui, METRIC_SMT1_PCT) ? "-"
                                                   : "not measured");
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
    const char *origin = origin_names[ui->snapshot->metrics->source[METRIC_SMT1_PCT + top].origin];
    if ((int)strlen(origin) < pen_room(&pen))
        pen_right(&pen, INK_DIM, origin, (int)strlen(origin) + 1);
}

void header_draw(const Ui *ui, Area *area)
{
    static void (*const meters[])(const Ui *, Pen) = {meter_progress, meter_power, meter_cpu,
                                                      meter_mode};
    int across = area->width >= TWO_METERS_WIDTH ? 2 : 1;
    int rows = area->height < SHORT_SCREEN ? 1 : (int)COUNT_OF(meters) / across;
    draw_title(ui, area_take_row(area));
    Area rest = area_inset(area_take_top(area, 1 + rows));
    draw_run(ui, area_take_row(&rest));
    for (int column = 0; column < across; column++) {
        Area side = area_take_share(&rest, across - column, 2);
        for (int row = 0; row < rows; row++)
            meters[row * across + column](ui, area_row(side, row));
    }
}
