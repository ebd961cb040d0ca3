/* The table of threads or cores, with charts, runs and output in whatever room it leaves. */
#include "tui/cpu_table.h"
#include "tui/views.h"

enum { CHART_MIN = 5, RUNS_MIN = 3, SIDE_BY_SIDE = 150 };

static void draw_panels(Ui *ui, Area area)
{
    const Snapshot *snapshot = ui->snapshot;
    bool has_runs = views_offered(ui, VIEW_RUNS);
    bool has_output = snapshot->output && snapshot->output->lines;
    int runs = has_runs ? clamp_int((int)snapshot->runs.count + 2, RUNS_MIN + 1,
                                    max_int(area.height / 2, 5))
                        : 0;
    int output = has_output && area.width < SIDE_BY_SIDE && area.height - runs >= 2 * CHART_MIN + 4
                     ? min_int((area.height - runs) / 3, (int)snapshot->output->lines + 1)
                     : 0;
    if (area.height - runs >= CHART_MIN)
        view_history_panel(ui, area_take_top(&area, area.height - runs - output));
    if (output)
        view_output_panel(ui, area_take_bottom(&area, output));
    if (!has_runs || area.height < RUNS_MIN)
        return;
    bool beside = has_output && area.width >= SIDE_BY_SIDE;
    view_runs_panel(ui, area_take_left(&area, beside ? area.width * 3 / 5 : area.width));
    area_take_left(&area, 2);
    if (beside)
        view_output_panel(ui, area);
}

void view_threads(Ui *ui, Area area)
{
    if (cpu_table_draw(ui, &area, false))
        draw_panels(ui, area);
    else
        view_map(ui, area);
}

void view_cores(Ui *ui, Area area)
{
    if (cpu_table_draw(ui, &area, true))
        draw_panels(ui, area);
    else
        view_map(ui, area);
}
