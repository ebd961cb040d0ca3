/* The job's processes and threads, or when watching, the machine's. */
#include "base/memory.h"
#include "base/text.h"
#include "tui/table.h"
#include "tui/views.h"

enum { TREE_LEVELS_MAX = 12 };

static void choose_columns(const Ui *ui, Table *table, int width)
{
    static const struct {
        const char *title;
        TaskColumn id;
        short width, rank;
    } columns[] = {
        {"PID", TASK_ID, 8, 0},         {"S", TASK_STATE, 2, 1},
        {"CPU", TASK_CPU, 5, 3},        {"CORE", TASK_CORE, 5, 7},
        {"CPU%", TASK_CPU_PCT, 6, 0},   {"WAIT%", TASK_WAITING_PCT, 7, 2},
        {"CSW/s", TASK_SWITCHES, 7, 5}, {"MEM", TASK_MEMORY, 6, 4},
        {"TIME", TASK_TIME, 8, 6},
    };
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        bool is_sorted = columns[i].id == ui->tasks_view.choices.sort;
        table_add(table, (TableColumn){columns[i].id, columns[i].title, .width = columns[i].width,
                                       .rank = is_sorted ? 0 : columns[i].rank});
    }
    table_add(table, (TableColumn){TASK_NAME, "NAME", .width = 24, .grow = 200});
    table_fit(table, width, 8);
}

static void draw_titles(Ui *ui, const Table *table, Pen pen)
{
    const TaskChoices *choices = &ui->tasks_view.choices;
    table_draw_titles(table, pen);
    for (int i = 0; i < table->count; i++) {
        const TableColumn *column = &table->columns[i];
        Pen field = pen_take(&pen, column->width);
        ui_add_hotspot(ui, field, CLICK_TASK_SORT, column->id);
        if (column->id == (int)choices->sort)
            table_mark_sorted(ui, field, column, task_rows_ascend(choices));
    }
}

static Figure memory_figure(double bytes)
{
    static const char units[][2] = {"K", "M", "G", "T"};
    size_t unit = 0;
    for (bytes /= 1024; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    return figure_with(figure_fixed(bytes, unit && bytes < 99.95), units[unit]);
}

static Figure figure_of(const TaskRow *row, TaskColumn column)
{
    double value = row->of[column];
    switch (column) {
    case TASK_STATE:
        return (Figure){{row->task->state}};
    case TASK_CPU_PCT:
    case TASK_WAITING_PCT:
        return figure_fixed(value, value < 999.95);
    case TASK_SWITCHES:
        return figure_count(round(value));
    case TASK_MEMORY:
        return memory_figure(value);
    case TASK_TIME:
        return figure_duration(value);
    default:
        return figure_fixed(value, 0);
    }
}

static void draw_branches(const Ui *ui, Pen *pen, const TaskRow *row)
{
    const Glyphs *glyphs = ui->glyphs;
    const TaskRow *path[TREE_LEVELS_MAX];
    int levels = 0;
    for (; row->parent && levels < TREE_LEVELS_MAX && 2 * levels + 10 <= pen_room(pen);
         row = row->parent)
        path[levels++] = row;
    while (levels-- > 0) {
        bool more = path[levels]->next_sibling;
        wchar_t own = more ? glyphs->branch : glyphs->group_last;
        pen_glyph(pen, INK_FAINT, !levels ? own : more ? glyphs->upright : ' ');
        pen_glyph(pen, INK_FAINT, ' ');
    }
}

static Style style_of(const TaskRow *row, TaskColumn column)
{
    if (column == TASK_STATE && row->task->state != 'S' && row->task->state != 'I')
        return (row->task->state == 'R' ? INK_JOB : INK_ERROR) | BOLD;
    if (column == TASK_WAITING_PCT && row->of[column] >= 10)
        return INK_WARNING;
    if (column == TASK_NAME)
        return row->is_thread ? INK_JOB : INK_PLAIN | BOLD;
    return row->of[TASK_CPU_PCT] > 0 ? INK_PLAIN : INK_DIM;
}

static void draw_row(const Ui *ui, const Table *table, Pen pen, const TaskRow *row, bool selected)
{
    if (selected)
        pen_fill(pen, BADGE(INK_ACCENT), ' ');
    for (int i = 0; i < table->count; i++) {
        const TableColumn *column = &table->columns[i];
        Style style = selected ? BADGE(INK_ACCENT) : style_of(row, column->id);
        if (column->id != TASK_NAME) {
            pen_right(&pen, style, figure_of(row, column->id).text, column->width);
            continue;
        }
        pen_take(&pen, 1);
        draw_branches(ui, &pen, row);
        /* As in pstree, braces mark a thread. */
        pen_text(&pen, style, row->is_thread ? "{" : "");
        pen_text(&pen, style, task_row_name(row));
        pen_text(&pen, style, row->is_thread ? "}" : "");
    }
}

static void draw_typed(Pen *pen, const char *label, const char *text, bool typing, bool found)
{
    pen_text(pen, INK_ACCENT | BOLD, label);
    pen_text(pen, INK_PLAIN | BOLD, text);
    pen_glyph(pen, typing ? BADGE(INK_ACCENT) : INK_PLAIN, ' ');
    pen_text(pen, INK_ERROR, found || !*text ? " " : " (no match)  ");
}

static void draw_summary(const Ui *ui, Pen pen, const TaskRows *rows)
{
    const TasksView *view = &ui->tasks_view;
    if (view->typing == TYPING_SEARCH)
        draw_typed(&pen, "Search: ", view->search, true, view->followed);
    if (view->typing == TYPING_FILTER || *view->choices.filter)
        draw_typed(&pen, "Filter: ", view->choices.filter, view->typing == TYPING_FILTER,
                   rows->count);
    char text[120];
    text_format(text, sizeof text, "%d process%s, %d thread%s, %d running or ready",
                rows->processes, rows->processes == 1 ? "" : "es", rows->threads,
                rows->threads == 1 ? "" : "s", rows->running);
    if (ui->tasks && ui->snapshot->phase != PHASE_RUNNING)
        pen_text(&pen, INK_WARNING, "Before the run ended: ");
    widget_clipped(ui, &pen, INK_DIM, text);
}

/* ui->scroll is the cursor. Returns the first row to show. */
static int place_cursor(Ui *ui, const TaskRows *rows, int height)
{
    TasksView *view = &ui->tasks_view;
    for (int i = 0; view->followed && i < rows->count; i++)
        if (task_row_identity(rows->shown[i]) == view->followed)
            ui->scroll = i;
    int cursor = ui_scroll(ui, rows->count + height - 1, height);
    view->top = clamp_int(view->top, cursor - height + 1, cursor);
    return view->top = clamp_int(view->top, 0, rows->count - height);
}

void view_tasks(Ui *ui, Area area)
{
    const TaskRows *rows = ui_task_rows(ui);
    if ((ui->tasks && area.height > 3) || ui->tasks_view.typing)
        draw_summary(ui, area_row(area_take_bottom(&area, 1), 0), rows);
    if (!ui->tasks) {
        widget_paragraph(ui, &area, INK_DIM,
                         ui->snapshot->mode == MODE_REPLAY
                             ? "Recordings do not keep the job's tasks."
                             : "The job's processes and threads appear here while it runs.");
        return;
    }
    Table table = {0};
    choose_columns(ui, &table, area.width);
    draw_titles(ui, &table, area_take_row(&area));
    if (!area.height)
        return;
    for (int i = place_cursor(ui, rows, area.height); i < rows->count && area.height; i++)
        draw_row(ui, &table, area_take_row(&area), rows->shown[i], i == ui->scroll);
}
