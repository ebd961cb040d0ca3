/* What the job's marked regions have cost: each in total, then thread by thread. */
#include <string.h>

#include "tui/table.h"
#include "tui/views.h"

enum {
    COLUMN_NAME = METRIC_LIMIT,
    COLUMN_THREADS,
    COLUMN_CALLS,
    COLUMN_TIME,
    COLUMN_BAR,
    COLUMN_PER_CALL,
    COLUMN_UNBALANCED
};

/* Adds up the threads of the region that starts at `first`, and returns where it ends. */
static size_t sum_threads(const RegionTable *regions, size_t first, Region *sum)
{
    *sum = regions->items[first];
    size_t end = first + 1;
    for (; end < regions->count && strcmp(regions->items[end].name, sum->name) == 0; end++) {
        const Region *region = &regions->items[end];
        sum->calls += region->calls;
        sum->unbalanced += region->unbalanced;
        value_add(&sum->time_s, region->time_s);
        for (int i = 0; i < regions->counter_count; i++)
            value_add(&sum->counts[i], region->counts[i]);
    }
    return end;
}

typedef struct {
    const Ui *ui;
    Table table;
    Area area;
    int row, names, detailed_rows;
    double longest;
} Listing;

static void choose_columns(Listing *listing, int name_width, bool unbalanced)
{
    const RegionTable *regions = &listing->ui->snapshot->regions;
    Table *table = &listing->table;
    table_add(table, (TableColumn){COLUMN_NAME, "REGION", .width = 13,
                                   .grow = max_int(name_width - 12, 1)});
    table_add(table, (TableColumn){COLUMN_THREADS, "THREADS", .rank = 5});
    table_add(table, (TableColumn){COLUMN_CALLS, "CALLS", .width = 6});
    table_add(table, (TableColumn){COLUMN_TIME, "TIME", .width = 8});
    table_add(table, (TableColumn){COLUMN_BAR, "", .width = 8, .rank = 3, .grow = 60});
    table_add(table, (TableColumn){COLUMN_PER_CALL, "PER CALL", .rank = 4});
    if (regions->counter_count)
        table_add_metric(table, listing->ui, METRIC_IPC, NULL, 2);
    for (int i = 0; i < regions->counter_count; i++) {
        Metric metric = regions->counters[i];
        table_add_metric(table, listing->ui, metric, metric_row(metric)->total_title, 6 + i);
    }
    if (unbalanced)
        table_add(table, (TableColumn){COLUMN_UNBALANCED, "UNBALANCED", .rank = 1});
    table_fit(table, listing->area.width, 8);
}

static Figure figure_of(const RegionTable *regions, const Region *region, int column)
{
    switch (column) {
    case COLUMN_CALLS:
        return figure_count((double)region->calls);
    case COLUMN_TIME:
        return figure_duration(region->time_s);
    case COLUMN_PER_CALL:
        return figure_duration(region->calls ? region->time_s / (double)region->calls : NAN);
    case COLUMN_UNBALANCED:
        return figure_count((double)region->unbalanced);
    case METRIC_IPC:
        return figure_metric(METRIC_IPC, region_count(regions, region, METRIC_INSTRUCTIONS) /
                                             region_count(regions, region, METRIC_CYCLES));
    default:
        return figure_count(region_count(regions, region, column));
    }
}

/* `threads` is 0 for the row of one thread. */
static void draw_row(Listing *listing, const Region *region, size_t threads)
{
    const Ui *ui = listing->ui;
    Pen pen = area_row(listing->area, listing->row++);
    for (int i = 0; i < listing->table.count && pen_room(&pen); i++) {
        const TableColumn *column = &listing->table.columns[i];
        Pen field = pen_take(&pen, column->width);
        if (column->id == COLUMN_NAME && threads) {
            widget_clipped(ui, &field, INK_ACCENT | BOLD, region->name);
        } else if (column->id == COLUMN_NAME) {
            pen_text(&field, INK_DIM, "  thread ");
            pen_text(&field, INK_DIM, figure_fixed(region->thread, 0).text);
        } else if (column->id == COLUMN_BAR) {
            pen_take(&field, 1);
            widget_bar(ui, field, threads ? INK_JOB : INK_DIM, region->time_s / listing->longest);
        } else if (column->id != COLUMN_THREADS) {
            table_draw_figure(&field, column, threads ? INK_PLAIN : INK_DIM,
                              figure_of(&ui->snapshot->regions, region, column->id));
        } else if (threads) {
            table_draw_figure(&field, column, INK_PLAIN, figure_fixed((double)threads, 0));
        }
    }
}

static void draw_rows(Listing *listing, bool by_thread)
{
    const RegionTable *regions = &listing->ui->snapshot->regions;
    for (size_t first = 0, end; first < regions->count && listing->row < listing->area.height;
         first = end) {
        Region sum;
        end = sum_threads(regions, first, &sum);
        draw_row(listing, &sum, end - first);
        for (size_t i = first; by_thread && end - first > 1 && i < end; i++)
            draw_row(listing, &regions->items[i], 0);
    }
}

/* Measures the regions, chooses the columns and draws their titles. */
static Listing begin_listing(const Ui *ui, Area area)
{
    const RegionTable *regions = &ui->snapshot->regions;
    Pen titles = area_take_row(&area);
    Listing listing = {ui, .area = area};
    int name_width = 0;
    bool unbalanced = false;
    for (size_t first = 0, end; first < regions->count; first = end) {
        Region sum;
        end = sum_threads(regions, first, &sum);
        listing.names++;
        listing.detailed_rows += end - first > 1 ? (int)(end - first) + 1 : 1;
        listing.longest = fmax(listing.longest, sum.time_s);
        name_width = max_int(name_width, (int)strlen(sum.name));
        unbalanced |= sum.unbalanced > 0;
    }
    choose_columns(&listing, name_width, unbalanced);
    table_draw_titles(&listing.table, titles);
    return listing;
}

void view_regions(Ui *ui, Area area)
{
    const RegionTable *regions = &ui->snapshot->regions;
    if (!regions->count) {
        widget_paragraph(ui, &area, INK_DIM,
                         "The job has marked no regions. It can, with smtmon_region_begin and "
                         "smtmon_region_end from <smtmon.h>.");
        return;
    }
    if (regions->dropped) {
        Pen pen = area_row(area_take_bottom(&area, 1), 0);
        pen_text(&pen, INK_WARNING, figure_count((double)regions->dropped).text);
        pen_text(&pen, INK_WARNING, " markers were beyond the limits, and were not counted.");
    }
    Listing listing = begin_listing(ui, area);
    /* When the threads would push regions off the screen, the totals come first on their own. */
    int rows = listing.detailed_rows;
    bool totals_first = rows > listing.area.height && rows > listing.names;
    listing.row =
        -ui_scroll(ui, rows + (totals_first ? listing.names + 1 : 0), listing.area.height);
    if (totals_first) {
        draw_rows(&listing, false);
        listing.row++;
    }
    draw_rows(&listing, true);
}

int view_regions_rows(const Ui *ui)
{
    const RegionTable *regions = &ui->snapshot->regions;
    int rows = 1;
    for (size_t i = 0; i < regions->count; i++)
        rows += !i || strcmp(regions->items[i - 1].name, regions->items[i].name) != 0;
    return rows;
}

void view_regions_panel(Ui *ui, Area area)
{
    widget_panel(ui, &area, "Regions");
    Listing listing = begin_listing(ui, area);
    draw_rows(&listing, false);
}
