/* The whole machine as a heat map of one metric, however many threads it has. */
#include <string.h>

#include "tui/cpu_rows.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { LABEL_WIDTH = 5, FIGURE_WIDTH = 6, TILE_WIDTH_MAX = 28 };

/* Cores are blocks of tiles. A tile is a thread, or on a crowded map, the mean of several. */
typedef struct {
    int threads_per_tile, cores_per_block, tiles_per_block;
    int tile_width, tile_height, gap;
    int across, down; /* in blocks */
} Grid;

static bool grid_fits(Grid *grid, int cores, Area area)
{
    int blocks = divide_up(cores, grid->cores_per_block);
    int block_width = grid->tiles_per_block * grid->tile_width + grid->gap;
    grid->across = min_int((area.width + grid->gap) / block_width, blocks);
    if (grid->across < 1)
        return false;
    /* A power of two in each row keeps packages in line, if there is room for it. */
    int round = 1;
    while (2 * round <= grid->across)
        round *= 2;
    if (grid->across < blocks && divide_up(blocks, round) * grid->tile_height <= area.height)
        grid->across = round;
    grid->down = divide_up(blocks, grid->across);
    return grid->down * grid->tile_height <= area.height;
}

static Grid stretched(Grid grid, Area area)
{
    if (grid.tile_height > 1) {
        int block_width = (area.width + grid.gap) / grid.across - grid.gap;
        grid.tile_width = min_int(block_width / grid.tiles_per_block, TILE_WIDTH_MAX);
        grid.tile_height = min_int(area.height / grid.down, grid.tile_width / 2 + 1);
    }
    return grid;
}

static Grid choose_grid(int cores, int smt, Area area)
{
    static const struct {
        int width, height;
    } sizes[] = {{18, 8}, {12, 5}, {9, 4}, {8, 3}, {7, 2}, {6, 2},
                 {6, 1},  {4, 2},  {4, 1}, {3, 1}, {2, 1}, {1, 1}};
    Grid grid = {1, 1, smt, .gap = 1};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        grid.tile_width = sizes[i].width;
        grid.tile_height = sizes[i].height;
        grid.gap = smt == 1 ? 0 : grid.tile_width > 4 ? 2 : 1;
        if (grid_fits(&grid, cores, area))
            return stretched(grid, area);
    }
    for (;;) {
        for (grid.gap = grid.tiles_per_block > 1; grid.gap >= 0; grid.gap--)
            if (grid_fits(&grid, cores, area))
                return grid;
        if (grid.cores_per_block >= cores && grid.tiles_per_block == 1)
            return grid;
        grid.threads_per_tile *= 2;
        if (grid.tiles_per_block == 1)
            grid.cores_per_block *= 2;
        grid.tiles_per_block = divide_up(smt, grid.threads_per_tile);
    }
}

typedef struct {
    const Ui *ui;
    Metric metric;
    bool is_count;
    double scale, top;
} Heat;

static Heat choose_heat(const Ui *ui)
{
    Metric metric = cpu_rows_have(ui, ui->options.map) ? ui->options.map : METRIC_JOB_PCT;
    MetricInfo info = metric_info(ui->snapshot->metrics, metric);
    Heat heat = {ui, metric, info.is_count, ui_scale(ui, metric), 100};
    if (metric_is_share(metric))
        return heat;
    double highest = 0;
    for (int i = 0; i < ui->snapshot->topology->present_count; i++) {
        double value = cpu_row_value(ui, (CpuRow){i, i + 1, 0}, metric) * heat.scale;
        if (value > highest)
            highest = value;
    }
    heat.top = widget_round_up(highest);
    return heat;
}

static void draw_large_tile(const Heat *heat, Area tile, CpuRow row, double value, int level)
{
    const Ui *ui = heat->ui;
    bool online = cpu_row_online(ui, row);
    /* Without colour, the busier half is in reverse. */
    bool lit = ui->options.color ? value > 0 : level >= HEAT_LEVELS / 2;
    Style style = lit ? BADGE(INK_HEAT + level) : online ? BAND : INK_DIM;
    tile = area_take_left(&tile, tile.width - 1);
    tile = area_take_top(&tile, max_int(tile.height - 1, 1));
    for (int y = 0; y < tile.height; y++)
        pen_fill(area_row(tile, y), style, ' ');
    if (tile.height > 1 && tile.width >= 7) {
        Pen pen = area_row(tile, 0);
        pen_take(&pen, tile.width > 8);
        pen_text(&pen, style, "CPU ");
        pen_text(&pen, style, figure_fixed(ui->snapshot->topology->order[row.first], 0).text);
    }
    Figure figure = online ? figure_metric(heat->metric, value) : (Figure){"off"};
    Pen pen = area_row(tile, tile.height / 2);
    pen_take(&pen, (tile.width - (int)strlen(figure.text) + 1) / 2);
    pen_text(&pen, style, figure.text);
}

static void draw_tile(const Heat *heat, Area tile, CpuRow row)
{
    const Ui *ui = heat->ui;
    double value = cpu_row_value(ui, row, heat->metric) * heat->scale;
    if (heat->is_count)
        value /= row.end - row.first;
    double step = value / heat->top * HEAT_LEVELS;
    int level = step > 0 ? step < HEAT_LEVELS ? (int)step : HEAT_LEVELS - 1 : 0;
    if (tile.width >= (heat->top == 100 && !heat->is_count ? 4 : FIGURE_WIDTH)) {
        draw_large_tile(heat, tile, row, value, level);
        return;
    }
    Pen pen = area_row(tile, 0);
    pen_take_right(&pen, tile.width > 2);
    if (isnan(value))
        pen_fill(pen, INK_FAINT, cpu_row_online(ui, row) ? '?' : 'x');
    else
        pen_fill(pen, INK_HEAT + level, ui->glyphs->heat[level]);
}

static void draw_legend(const Heat *heat, const Grid *grid, Pen pen)
{
    const Ui *ui = heat->ui;
    pen_text(&pen, INK_DIM | BOLD, "CORE  ");
    pen_text(&pen, INK_ACCENT | BOLD, ui_title(ui, heat->metric));
    pen_text(&pen, INK_WARNING | BOLD, ui_mark(ui, heat->metric));
    pen_text(&pen, INK_PLAIN, "  0 ");
    for (int level = 0; level < HEAT_LEVELS; level++)
        pen_repeat(&pen, INK_HEAT + level, ui->glyphs->heat[level], ui->frame.width < 80 ? 1 : 2);
    pen_glyph(&pen, INK_PLAIN, ' ');
    pen_text(&pen, INK_PLAIN, figure_count(heat->top).text);
    if (grid->threads_per_tile > 1) {
        pen_text(&pen, INK_DIM, "  means of ");
        pen_text(&pen, INK_DIM, figure_fixed(grid->threads_per_tile, 0).text);
        pen_text(&pen, INK_DIM, pen_room(&pen) >= 8 ? " threads" : "");
    }
    if (grid->tile_width < FIGURE_WIDTH && pen_room(&pen) >= 23)
        pen_text(&pen, INK_DIM, "  x offline  ? no value");
}

void view_map(Ui *ui, Area area)
{
    const Topology *topology = ui->snapshot->topology;
    int cores = cpu_rows_list(ui, true, BY_CORE);
    Pen legend = area_take_row(&area);
    Area labels = area_take_left(&area, LABEL_WIDTH);
    if (!cores || !area.width || !area.height)
        return;
    Grid grid = choose_grid(cores, topology->max_smt, area);
    Heat heat = choose_heat(ui);
    draw_legend(&heat, &grid, legend);
    if (grid.down * grid.tile_height < area.height) {
        area_take_row(&area);
        area_take_row(&labels);
    }
    for (int core = 0; core < cores && area.height;) {
        Area line = area_take_top(&area, grid.tile_height);
        Pen label = area_row(area_take_top(&labels, grid.tile_height), 0);
        int number = topology->cpus[topology->order[ui->rows[core].first]].core;
        pen_right(&label, INK_DIM, figure_fixed(number == UNKNOWN ? NAN : (double)number, 0).text,
                  LABEL_WIDTH - 1);
        for (int block = 0; block < grid.across && core < cores; block++) {
            int first = ui->rows[core].first;
            core = min_int(core + grid.cores_per_block, cores);
            int end = ui->rows[core - 1].end;
            int step = grid.tiles_per_block == 1 ? end - first : grid.threads_per_tile;
            Area tiles = area_take_left(&line, grid.tiles_per_block * grid.tile_width + grid.gap);
            for (; first < end; first += step)
                draw_tile(&heat, area_take_left(&tiles, grid.tile_width),
                          (CpuRow){first, min_int(first + step, end), 0});
        }
    }
}
