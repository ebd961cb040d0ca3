#include "tui/table.h"

#include <string.h>

enum { TITLE_MAX = 20 };

void table_add(Table *table, TableColumn column)
{
    if (!column.mark)
        column.mark = "";
    int title = min_int((int)strlen(column.title), TITLE_MAX) + (int)strlen(column.mark);
    column.width = max_int(column.width, title ? title + 1 : 0);
    table->columns[table->count++] = column;
}

void table_add_metric(Table *table, const Ui *ui, Metric metric, const char *title, int rank)
{
    if (!ui_has(ui, metric))
        return;
    MetricInfo info = metric_info(ui->snapshot->metrics, metric);
    int width = info.is_count ? 6 : info.decimals == 1 ? 4 : 5;
    table_add(table, (TableColumn){metric, title ? title : info.title, ui_mark(ui, metric), width,
                                   rank, 0});
}

void table_fit(Table *table, int width)
{
    enum { RANKS = 64 };
    int widths[RANKS] = {0};
    for (int i = 0; i < table->count; i++)
        widths[table->columns[i].rank] += table->columns[i].width;
    int ranks = 1, spare = width - widths[0], kept = 0, fixed = 0;
    for (; ranks < RANKS && widths[ranks] <= spare; ranks++)
        spare -= widths[ranks];
    for (int i = 0; i < table->count; i++) {
        if (table->columns[i].rank < ranks) {
            fixed += i > 0 && !table->columns[i].grow && *table->columns[i].title;
            table->columns[kept++] = table->columns[i];
        }
    }
    table->count = kept;
    /* Numbers are easier to read with some air between them. */
    int air = clamp_int((spare - 4) / (2 * fixed + 1), 0, 2);
    for (int i = 1; i < kept; i++)
        if (!table->columns[i].grow && *table->columns[i].title)
            table->columns[i].width += air;
    spare -= air * fixed;
    for (int i = 0; i < kept; i++) {
        int growth = clamp_int(spare, 0, table->columns[i].grow);
        table->columns[i].width += growth;
        spare -= growth;
    }
}

bool table_has(const Table *table, int id)
{
    for (int i = 0; i < table->count; i++)
        if (table->columns[i].id == id)
            return true;
    return false;
}

void table_draw_titles(const Table *table, Pen pen)
{
    for (const TableColumn *column = table->columns; column < table->columns + table->count;
         column++) {
        Pen field = pen_take(&pen, column->width);
        int mark = (int)strlen(column->mark), title = (int)strlen(column->title);
        pen_take(&field,
                 column->grow ? column > table->columns : max_int(column->width - title - mark, 1));
        Pen name = pen_take(&field, min_int(title, pen_room(&field) - mark));
        pen_text(&name, INK_DIM | BOLD, column->title);
        pen_text(&field, INK_WARNING | BOLD, column->mark);
    }
}

void table_draw_figure(Pen *pen, const TableColumn *column, Style style, Figure figure)
{
    pen_right(pen, figure_missing(figure) ? INK_DIM : style, figure.text, column->width);
}
