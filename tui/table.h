/* Columns that give way, the least important first, as the terminal narrows. */
#pragma once

#include "model/quantity.h"
#include "tui/widgets.h"

enum { TABLE_COLUMNS_MAX = QUANTITIES + DIMENSION_LIMIT + 8, TABLE_RANKS = 40 };

typedef struct {
    int id; /* a Metric, or from METRIC_LIMIT up, the table's own */
    const char *title, *mark;
    int width; /* with the space before it; at least what the title needs */
    int rank;  /* 0 is kept longest; columns of one rank come and go together */
    int grow;  /* how much of the spare width it can use; such a column's title is at the left */
} TableColumn;

typedef struct {
    TableColumn columns[TABLE_COLUMNS_MAX];
    int count;
} Table;

void table_add(Table *table, TableColumn column);
/* Under the metric's own title unless `title` is given. Does nothing if it is not measured. */
void table_add_metric(Table *table, const Ui *ui, Metric metric, const char *title, int rank);
/* Drops the columns that do not fit, and shares out what is left. Columns from `minor_rank`
 * on are kept only if there is also room for padding between the numbers. */
void table_fit(Table *table, int width, int minor_rank);
bool table_has(const Table *table, int id);
void table_draw_titles(const Table *table, Pen pen);
/* Highlights the title in `field`, with an arrow for the direction. */
void table_mark_sorted(const Ui *ui, Pen field, const TableColumn *column, bool ascending);
/* A number at the right of its column, or a dim dash. */
void table_draw_figure(Pen *pen, const TableColumn *column, Style style, Figure figure);
