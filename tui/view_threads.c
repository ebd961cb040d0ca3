/* The table of threads or cores, with panels of the other views in whatever room it leaves. */
#include "tui/cpu_table.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { CHART_MIN = 4, DOTS_MIN = 8, LIST_WIDTH_MIN = 72, RUNS_MIN = 2 };

/* The rows that each list wants, with its box; 0 for one that has nothing to show. */
typedef struct {
    int runs, regions, output;
} Lists;

static Lists measure_lists(const Ui *ui)
{
    const Snapshot *snapshot = ui->snapshot;
    int box = widget_panel_rows(ui);
    Lists lists = {0};
    if (ui_offers(ui, VIEW_RUNS))
        lists.runs = box + 1 + max_int((int)snapshot->runs.count, RUNS_MIN);
    if (snapshot->regions.count)
        lists.regions = box + view_regions_rows(ui);
    if (snapshot->output && snapshot->output->lines)
        lists.output = box + (snapshot->output->lines < 10 ? (int)snapshot->output->lines : 10);
    return lists;
}

static void draw_lists(Ui *ui, Area area, Lists lists)
{
    int box = widget_panel_rows(ui), kept_for_runs = min_int(lists.runs, box + 1 + 2 * RUNS_MIN);
    int output = min_int(lists.output, area.height - kept_for_runs);
    if (output > box)
        view_output_panel(ui, area_take_bottom(&area, lists.runs ? output : area.height));
    if (lists.regions && lists.regions <= area.height - kept_for_runs)
        view_regions_panel(ui, area_take_bottom(&area, lists.regions));
    if (lists.runs && area.height > box + 1)
        view_runs_panel(ui, area);
}

static void draw_panels(Ui *ui, Area area)
{
    Lists lists = measure_lists(ui);
    int box = widget_panel_rows(ui), wanted = lists.runs + lists.regions + lists.output;
    if (ui->snapshot->dots && area.width >= LIST_WIDTH_MIN + 3 * DOTS_MIN)
        wanted = area.height;
    int charts = area.height - min_int(wanted, area.height * (area.height < 20 ? 4 : 5) / 8);
    if (charts >= box + CHART_MIN)
        view_history_panel(ui, area_take_top(&area, charts));
    int dots_width = min_int(area.width - LIST_WIDTH_MIN, 9 * area.height / 4 + 4);
    if (ui->snapshot->dots && area.height >= DOTS_MIN && dots_width >= 3 * DOTS_MIN) {
        Area left = area_take_left(&area, area.width - dots_width);
        view_dots_panel(ui, area);
        area = left;
    }
    draw_lists(ui, area, lists);
}

static void draw(Ui *ui, Area area, bool cores)
{
    Area inside = area_inset(area);
    if (!cpu_table_draw(ui, &inside, cores)) {
        view_map(ui, inside);
        return;
    }
    area_take_top(&area, area.height - inside.height + ui_roomy(ui));
    draw_panels(ui, area);
}

void view_threads(Ui *ui, Area area)
{
    draw(ui, area, false);
}

void view_cores(Ui *ui, Area area)
{
    draw(ui, area, true);
}
