#include "tui/views.h"

#include "tui/scoreboard.h"

enum { TOUR_STEP_S = 8, TOUR_REST_S = 60 };

const ViewInfo views[] = {
    [VIEW_THREADS] = {"Threads", view_threads, FIT_OWN_MARGINS},
    [VIEW_CORES] = {"Cores", view_cores, FIT_OWN_MARGINS},
    [VIEW_MAP] = {"Map", view_map, FIT_INSET},
    [VIEW_HISTORY] = {"History", view_history, FIT_OWN_MARGINS},
    [VIEW_TASKS] = {"Tasks", view_tasks, FIT_ABOVE_CHARTS},
    [VIEW_RUNS] = {"Runs", view_runs, FIT_ABOVE_CHARTS},
    [VIEW_SWEEP] = {"Sweep", view_sweep, FIT_ABOVE_CHARTS},
    [VIEW_REGIONS] = {"Regions", view_regions, FIT_ABOVE_CHARTS},
    [VIEW_DOTS] = {"Dots", view_dots, FIT_INSET},
    [VIEW_OUTPUT] = {"Output", view_output, FIT_INSET},
    [VIEW_HELP] = {"Help", view_help, FIT_INSET},
    [VIEW_COLUMNS] = {"Columns", view_columns, FIT_INSET},
};

void views_show(Ui *ui, ViewId view)
{
    if (ui->options.view < VIEW_HELP)
        ui->view_before = ui->options.view;
    ui->options.view = view;
    ui->scroll = 0;
    ui->tasks_view.typing = TYPING_NOTHING;
    ui->output_lines_seen = ui->snapshot->output ? ui->snapshot->output->lines : 0;
}

void views_step(Ui *ui, int step)
{
    int view = ui->options.view;
    do
        view = (view + step + VIEWS) % VIEWS;
    while (!ui_offers(ui, view));
    views_show(ui, view);
}

void views_scroll(Ui *ui, int rows_down)
{
    /* These two count from their newest row, at the bottom. */
    bool from_bottom = ui->options.view == VIEW_RUNS || ui->options.view == VIEW_OUTPUT;
    ui->tasks_view.followed = 0;
    ui->scroll = clamp_int(ui->scroll + (from_bottom ? -rows_down : rows_down), 0, RUNS_LIMIT);
}

static void tour(Ui *ui, double now)
{
    if (ui->tour_due) {
        if (ui->pause)
            ui_toggle_pause(ui);
        do
            views_step(ui, 1);
        while (ui->options.view == VIEW_OUTPUT);
    }
    ui->tour_due = now + (ui->options.view == VIEW_THREADS ? 2 : 1) * TOUR_STEP_S;
}

void views_follow(Ui *ui, double now)
{
    const Snapshot *snapshot = ui->snapshot;
    /* Runs with nothing to do can end a sweep between two frames, and the user must see why. */
    const Study *study = snapshot->mode == MODE_JOB ? scoreboard_get(ui)->study : NULL;
    bool has_results =
        study && ((snapshot->sweep.total > 1 && snapshot->sweep.done) || study->objection.kind);
    if (has_results && !ui->sweep_shown && ui->options.view == VIEW_THREADS)
        views_show(ui, VIEW_SWEEP);
    ui->sweep_shown = has_results;
    if (snapshot->mode == MODE_DEMO && now >= ui->tour_due)
        tour(ui, now);
}

void views_hold(Ui *ui, double now)
{
    ui->tour_due = now + TOUR_REST_S;
}
