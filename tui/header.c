/* The title bar, and the line on the run. */
#include <string.h>

#include "base/memory.h"
#include "tui/frame.h"
#include "tui/widgets.h"

enum { JOB_NAME_MAX = 16 }; /* anything longer is a command line */

/* Moves what was written in `text`, up to `written`, to the right end of the pen's row. */
static void move_right(Pen *pen, Pen text, const ScreenCell *written)
{
    int width = (int)(written - text.at);
    if (width <= pen_room(pen))
        memcpy(pen_take_right(pen, width).at, text.at, sizeof(ScreenCell) * (size_t)width);
}

static void draw_badge(Pen *pen, bool shown, Ink ink, const char *text)
{
    if (!shown || pen_room(pen) < (int)strlen(text) + 2)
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
    if (topology->online_count < topology->present_count && pen_room(pen) >= 13) {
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
    draw_badge(&pen, snapshot->synthetic, INK_ALERT, "SYNTHETIC");
    draw_badge(&pen, ui->pause, INK_ACCENT, "FROZEN");
    draw_badge(&pen, snapshot->machine_changed, INK_ALERT, "MACHINE CHANGED");
    draw_badge(&pen, snapshot->mode == MODE_REPLAY && pen_room(&pen) > 24, INK_JOB, "REPLAY");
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
    const RunRow *run = &snapshot->run;
    if (snapshot->phase == PHASE_PREPARING) {
        pen_text(pen, INK_WARNING, "preparing");
    } else if (snapshot->phase == PHASE_RUNNING) {
        pen_text(pen, INK_JOB | BOLD, run->flags & FLAG_WARMUP ? "warming up" : "running");
    } else if (run->flags & FLAG_STOPPED) {
        pen_text(pen, INK_WARNING, "stopped");
    } else if (run->flags & FLAG_TIMED_OUT) {
        pen_text(pen, INK_ERROR | BOLD, "timed out");
    } else if (run->exit_status > 0) {
        pen_text(pen, INK_ERROR | BOLD, "failed with status ");
        pen_text(pen, INK_ERROR | BOLD, figure_fixed(run->exit_status, 0).text);
    } else if (run->flags & FLAG_FAILED) { /* it lacked a figure, or its server died */
        pen_text(pen, INK_ERROR | BOLD, "failed");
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
        pen_text(pen, INK_DIM, snapshot->tuning ? "  Tuning " : "  Sweep ");
        pen_text(
            pen, INK_PLAIN,
            figure_with(figure_fixed(snapshot->sweep.done, 0), snapshot->tuning ? " of ~" : " of ")
                .text);
        pen_text(pen, INK_PLAIN, figure_fixed(snapshot->sweep.total, 0).text);
        if (!isnan(snapshot->sweep.seconds_left)) {
            pen_text(pen, INK_PLAIN, ", ~");
            pen_text(pen, INK_PLAIN, figure_clock(snapshot->sweep.seconds_left).text);
            pen_text(pen, INK_PLAIN, " left");
        }
    } else if (snapshot->mode == MODE_JOB) {
        bool same = setting_equal(&snapshot->next, &snapshot->run.context.setting);
        pen_text(pen, INK_DIM, "  Next ");
        if (ui->frame.width >= 100 && strnlen(snapshot->next_job, JOB_NAME_MAX) < JOB_NAME_MAX) {
            pen_text(pen, INK_DIM, snapshot->next_job);
            pen_text(pen, INK_DIM, ", ");
        }
        widget_setting(pen, same ? INK_DIM : INK_ACCENT | BOLD, &snapshot->next);
    }
}

static void draw_run(const Ui *ui, Pen pen)
{
    const Snapshot *snapshot = ui->snapshot;
    const RunRow *run = &snapshot->run;
    const char *command = run->number ? run->context.command : snapshot->next_job;
    if (snapshot->mode == MODE_WATCH) {
        pen_text(&pen, INK_DIM, "Watch ");
        widget_clipped(ui, &pen, INK_PLAIN | BOLD, *command ? command : "the whole machine");
        return;
    }
    ScreenCell cells[100] = {0};
    Pen plan = {cells, cells + COUNT_OF(cells)}, start = plan;
    draw_plan(ui, &plan);
    pen_text(&pen, INK_DIM, "Run   ");
    if (run->number)
        pen_text(&pen, INK_PLAIN | BOLD, figure_with(figure_fixed(run->number, 0), " ").text);
    draw_phase(ui, &pen);
    /* Where only one fits, a setting that was just changed matters more than the run's. */
    bool plan_first =
        snapshot->mode == MODE_JOB && !setting_equal(&snapshot->next, &run->context.setting);
    if (plan_first)
        move_right(&pen, start, plan.at);
    if (run->number && pen_room(&pen) > 6) {
        widget_separator(ui, &pen, INK_DIM);
        widget_setting(&pen, widget_smt_ink(run->context.setting.smt) | BOLD,
                       &run->context.setting);
    }
    if (!plan_first)
        move_right(&pen, start, plan.at);
    if (*command && pen_room(&pen) > 8) {
        widget_separator(ui, &pen, INK_DIM);
        widget_clipped(ui, &pen, INK_DIM, command);
    }
}

void header_draw(const Ui *ui, Area *area)
{
    draw_title(ui, area_take_row(area));
    area_take_top(area, ui_roomy(ui));
    draw_run(ui, area_row(area_inset(area_take_top(area, 1)), 0));
}
