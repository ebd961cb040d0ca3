#include "tui/cpu_table.h"

#include <string.h>

#include "tui/cpu_rows.h"
#include "tui/table.h"

enum { COLUMN_CORE = METRIC_LIMIT, COLUMN_GROUP, COLUMN_CPU, COLUMN_SIBLINGS, COLUMN_BAR };
enum { COLUMN_MODE = COLUMN_BAR + 1, COLUMN_TASK };
enum { PANE_MIN = 14, PANE_ROOMY = 56, PANE_FULL = 96, PANE_GAP = 1, PANELS_HEIGHT = 12 };
enum { MINOR_RANK = 21 };

typedef struct {
    Ui *ui;
    Table table;
    bool cores;
    int sort;
    double scales[TABLE_COLUMNS_MAX];
} CpuTable;

static int rank_of(const CpuTable *self, Metric metric)
{
    return (int)metric == self->sort
               ? 0
               : metric_info(self->ui->snapshot->metrics, metric).cpu_rank - 1;
}

static bool wanted(const CpuTable *self, Metric metric)
{
    return cpu_rows_have(self->ui, metric) && !(self->ui->options.hidden & METRIC_BIT(metric));
}

static int digits_of(int number)
{
    return (int)strlen(figure_fixed(number, 0).text);
}

static void add_columns(CpuTable *self, bool modes_in_one)
{
    const Ui *ui = self->ui;
    const Topology *topology = ui->snapshot->topology;
    Table *table = &self->table;
    table->count = 0;
    if (self->cores || topology->max_smt > 1)
        table_add(table, (TableColumn){COLUMN_CORE, "CORE", .rank = self->cores ? 0 : 21});
    if (self->cores) {
        table_add(table, (TableColumn){COLUMN_SIBLINGS, "", .width = topology->max_smt + 2});
    } else {
        if (topology->max_smt > 1 && self->sort == BY_CORE)
            table_add(table, (TableColumn){COLUMN_GROUP, "", .width = 1});
        int width = digits_of(cpu_rows_highest(ui));
        table_add(table, (TableColumn){COLUMN_CPU, "CPU", .width = width});
        table->columns[table->count - 1].width = max_int(width, 3);
    }
    table_add(table, (TableColumn){COLUMN_BAR, "", .width = 5, .grow = 200});
    for (Metric metric = 0; metric < METRIC_LIMIT; metric++) {
        if (!wanted(self, metric))
            continue;
        if (!metric_row(metric)->smt_mode || !modes_in_one || (int)metric == self->sort)
            table_add_metric(table, ui, metric, NULL, rank_of(self, metric));
        else if (!table_has(table, COLUMN_MODE))
            table_add(table, (TableColumn){COLUMN_MODE, "MODE", ui_mark(ui, metric), .rank = 18});
    }
    if (!self->cores && ui->snapshot->mode != MODE_REPLAY && ui->snapshot->phase == PHASE_RUNNING &&
        !ui->reading.whole_run)
        table_add(table, (TableColumn){COLUMN_TASK, "TASK", .width = 13, .rank = MINOR_RANK + 2,
                                       .grow = 3});
}

static void choose_columns(CpuTable *self, int width)
{
    Ui *ui = self->ui;
    add_columns(self, false);
    table_fit(&self->table, width, MINOR_RANK);
    if (wanted(self, METRIC_SMT2_PCT) &&
        !(table_has(&self->table, METRIC_SMT1_PCT) && table_has(&self->table, METRIC_SMT2_PCT))) {
        add_columns(self, true);
        table_fit(&self->table, width, MINOR_RANK);
    }
    for (int i = 0; i < self->table.count; i++)
        if (self->table.columns[i].id < METRIC_LIMIT)
            self->scales[i] = ui_scale(ui, self->table.columns[i].id);
}

static void draw_titles(CpuTable *self, Pen pen)
{
    Ui *ui = self->ui;
    table_draw_titles(&self->table, pen);
    for (int i = 0; i < self->table.count; i++) {
        const TableColumn *column = &self->table.columns[i];
        Pen field = pen_take(&pen, column->width);
        if (column->id == COLUMN_CPU)
            pen_right(&(Pen){field.at, field.end}, INK_DIM | BOLD, "CPU", column->width);
        if (column->id < METRIC_LIMIT || column->id == COLUMN_CPU || column->id == COLUMN_CORE)
            ui_add_hotspot(ui, field, CLICK_SORT, column->id < METRIC_LIMIT ? column->id : BY_CORE);
        if (column->id == self->sort)
            table_mark_sorted(ui, field, column, ui->ascending);
    }
}

static wchar_t group_glyph(const Ui *ui, CpuRow row)
{
    const Topology *topology = ui->snapshot->topology;
    bool first = topology->cpus[topology->order[row.first]].sibling == 0;
    bool last = topology_core_end(topology, row.first) == row.end;
    if (first)
        return last ? ' ' : ui->glyphs->group_first;
    return last ? ui->glyphs->group_last : ui->glyphs->upright;
}

static void draw_siblings(const Ui *ui, Pen pen, CpuRow row)
{
    pen_take(&pen, 2);
    for (int i = row.first; i < row.end; i++) {
        CpuRow one = {i, i + 1, 0};
        double job = cpu_row_value(ui, one, METRIC_JOB_PCT);
        int level = job > 0 ? (int)fmin(job * HEAT_LEVELS / 100, HEAT_LEVELS - 1) : 0;
        if (!cpu_row_online(ui, one))
            pen_glyph(&pen, INK_DIM, 'x');
        else
            pen_glyph(&pen, level ? INK_JOB : INK_DIM, isnan(job) ? ' ' : ui->glyphs->heat[level]);
    }
}

/* A single CPU's own values, or those of a core merged into `merged`. */
static const Values *values_of(const CpuTable *self, CpuRow row, Values *merged)
{
    const Ui *ui = self->ui;
    if (row.end - row.first == 1)
        return &ui->reading.cpu[ui->snapshot->topology->order[row.first]];
    values_clear(merged);
    for (int metric = 0; metric < METRIC_LIMIT; metric++)
        if (ui_has(ui, metric))
            merged->of[metric] = cpu_row_value(ui, row, metric);
    return merged;
}

static void draw_values(const CpuTable *self, Pen pen, int from, const Values *values, Style style)
{
    for (int i = from; i < self->table.count; i++) {
        const TableColumn *column = &self->table.columns[i];
        if (column->id < METRIC_LIMIT) {
            double value = values->of[column->id] * self->scales[i];
            table_draw_figure(&pen, column, style, figure_metric(column->id, value));
            continue;
        }
        Pen field = pen_take(&pen, column->width);
        if (column->id == COLUMN_MODE) {
            widget_mode_bar(pen_take_right(&field, 4), values);
        } else if (column->id == COLUMN_BAR) {
            pen_take(&field, 1);
            widget_busy_bar(self->ui, field, values);
        }
    }
}

static void draw_row(const CpuTable *self, Pen pen, CpuRow row)
{
    const Ui *ui = self->ui;
    int number = ui->snapshot->topology->order[row.first], i = 0;
    const Cpu *cpu = &ui->snapshot->topology->cpus[number];
    bool online = cpu_row_online(ui, row);
    for (; self->table.columns[i].id != COLUMN_BAR; i++) {
        const TableColumn *column = &self->table.columns[i];
        Pen field = pen_take(&pen, column->width);
        if (column->id == COLUMN_CPU)
            pen_right(&field, online ? INK_ACCENT : INK_DIM, figure_fixed(number, 0).text,
                      column->width);
        else if (column->id == COLUMN_GROUP)
            pen_glyph(&field, INK_FAINT, group_glyph(ui, row));
        else if (column->id == COLUMN_SIBLINGS)
            draw_siblings(ui, field, row);
        else if (cpu->sibling == 0 || self->sort != BY_CORE)
            pen_right(&field, self->cores ? INK_ACCENT : INK_DIM,
                      figure_fixed(cpu->core == UNKNOWN ? NAN : (double)cpu->core, 0).text,
                      column->width - !self->cores);
    }
    if (!online) {
        pen_text(&pen, INK_DIM, " offline");
        return;
    }
    Values merged;
    const Values *values = values_of(self, row, &merged);
    draw_values(self, pen, i, values, values->of[METRIC_JOB_PCT] == 0 ? INK_DIM : INK_PLAIN);
    const TableColumn *last = &self->table.columns[self->table.count - 1];
    if (last->id == COLUMN_TASK && values->of[METRIC_JOB_PCT] > 0) {
        for (; i + 1 < self->table.count; i++)
            pen_take(&pen, self->table.columns[i].width);
        pen_take(&pen, 1);
        widget_clipped(ui, &pen, INK_JOB, ui_task_on(self->ui, number));
    }
}

static void draw_total(const CpuTable *self, Pen pen)
{
    int i = 0, width = 0;
    for (; self->table.columns[i].id != COLUMN_BAR; i++)
        width += self->table.columns[i].width;
    pen_right(&pen, INK_ACCENT | BOLD, "all", width);
    draw_values(self, pen, i, self->ui->reading.total, INK_PLAIN | BOLD);
}

/* Where the pane that starts at row `first` ends: it never splits a core. */
static int pane_end(const CpuTable *self, int first, int height, int count)
{
    const Topology *topology = self->ui->snapshot->topology;
    int end = min_int(first + height, count);
    if (!self->cores && self->sort == BY_CORE && end < count)
        end -= topology->cpus[topology->order[end]].sibling;
    return max_int(end, first);
}

/* The least height at which `panes` hold all the rows, or more than `limit`. */
static int pane_height(const CpuTable *self, int panes, int count, int limit)
{
    int height = divide_up(count, panes);
    for (; height <= limit; height++) {
        int end = 0;
        for (int pane = 0; pane < panes; pane++)
            end = pane_end(self, end, height, count);
        if (end == count)
            break;
    }
    return height;
}

/* The fewest panes that show everything, or more while they stay wide and free useful room. */
static int choose_panes(const CpuTable *self, Area area, int count)
{
    int limit = area.height - 1, best = 0, best_height = 0;
    int narrowest = self->sort != BY_CORE ? 2 * PANE_MIN + 8
                    : self->cores         ? PANE_MIN + 2 + self->ui->snapshot->topology->max_smt
                                          : PANE_MIN;
    for (int panes = 1; panes == 1 || (area.width + PANE_GAP) / panes > narrowest; panes++) {
        int height = pane_height(self, panes, count, limit), width = area.width / panes;
        bool worth_more = (width >= PANE_ROOMY && limit - best_height < PANELS_HEIGHT) ||
                          (width >= PANE_FULL && best_height > 8);
        if (height <= limit && (!best || (worth_more && height < best_height))) {
            best = panes;
            best_height = height;
        }
    }
    return best;
}

bool cpu_table_draw(Ui *ui, Area *area, bool cores)
{
    CpuTable self = {.ui = ui, .cores = cores, .sort = ui->options.sort};
    if (self.sort != BY_CORE && !wanted(&self, self.sort))
        self.sort = BY_CORE;
    int count = cpu_rows_list(ui, cores, self.sort), panes = choose_panes(&self, *area, count);
    int first = 0, height = area->height - 1;
    if (panes)
        height = pane_height(&self, panes, count, height);
    else if (self.sort != BY_CORE)
        first = ui_scroll(ui, count, height);
    else
        return false;
    panes = max_int(panes, 1);
    bool with_total = panes == 1 && count > 1 && height + 1 < area->height;
    Area rest = area_take_top(area, 1 + height + with_total);
    int width = (rest.width + PANE_GAP) / panes - PANE_GAP;
    choose_columns(&self, width);
    for (int pane = 0; pane < panes && first < count; pane++) {
        Area rows = area_take_left(&rest, width);
        area_take_left(&rest, PANE_GAP);
        draw_titles(&self, area_take_row(&rows));
        for (int end = pane_end(&self, first, height, count); first < end; first++)
            draw_row(&self, area_take_row(&rows), ui->rows[first]);
        if (with_total)
            draw_total(&self, area_take_row(&rows));
    }
    return true;
}
