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
    table_add(table, (TableColumn){metric, title ? title : ui_title(ui, metric),
                                   ui_mark(ui, metric), width, rank, 0});
}

static bool is_padded(const Table *table, int i)
{
    return i > 0 && !table->columns[i].grow && *table->columns[i].title;
}

/* How many ranks fit, with `padding` more spaces before each number. */
static int ranks_that_fit(const Table *table, int width, int padding)
{
    int widths[TABLE_RANKS] = {0}, ranks = 1;
    for (int i = 0; i < table->count; i++)
        widths[table->columns[i].rank] += table->columns[i].width + padding * is_padded(table, i);
    for (width -= widths[0]; ranks < TABLE_RANKS && widths[ranks] <= width; ranks++)
        width -= widths[ranks];
    return ranks;
}

void table_fit(Table *table, int width, int minor_rank)
{
    int ranks = max_int(min_int(ranks_that_fit(table, width, 0), minor_rank),
                        ranks_that_fit(table, width, 1));
    int kept = 0, numbers = 0, wanted = 0;
    for (int i = 0; i < table->count; i++) {
        if (table->columns[i].rank < ranks) {
            table->columns[kept] = table->columns[i];
            width -= table->columns[kept].width;
            wanted += table->columns[kept].grow;
            numbers += is_padded(table, kept++);
        }
    }
    table->count = kept;
    int padding = width >= 4 * numbers + 8 ? 2 : width >= numbers;
    width -= padding * numbers;
    for (int i = 0; i < kept; i++) {
        /* A column takes no more than half of what is left, while later ones can use the rest. */
        wanted -= table->columns[i].grow;
        int growth = clamp_int(width - min_int(wanted, width / 2), 0, table->columns[i].grow);
        table->columns[i].width += growth + padding * is_padded(table, i);
        width -= growth;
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
        int mark = (int)strlen(column->mark), padded = (int)strlen(column->title), title = padded;
        while (title &&
               column->title[title - 1] == ' ') /* trailing spaces stand over a result's mark */
            title--;
        pen_take(&field, column->grow ? column > table->columns
                                      : max_int(column->width - max_int(title + mark, padded), 1));
        Pen name = pen_take(&field, min_int(title, pen_room(&field) - mark));
        pen_text(&name, INK_DIM | BOLD, column->title);
        pen_text(&field, INK_WARNING | BOLD, column->mark);
    }
}

void table_mark_sorted(const Ui *ui, Pen field, const TableColumn *column, bool ascending)
{
    if (!column->grow)
        pen_take(&field, column->width - (int)(strlen(column->title) + strlen(column->mark)) - 1);
    pen_glyph(&field, BADGE(INK_ACCENT),
              ascending ? ui->glyphs->ascending : ui->glyphs->descending);
    pen_text(&field, BADGE(INK_ACCENT), column->title);
}

void table_draw_figure(Pen *pen, const TableColumn *column, Style style, Figure figure)
{
    pen_right(pen, figure_missing(figure) ? INK_DIM : style, figure.text, column->width);
}
