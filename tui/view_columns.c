/* Chooses the columns of the tables. The scroll position is the cursor. */
#include "tui/cpu_rows.h"
#include "tui/views.h"
#include "tui/widgets.h"

static int list_metrics(const Ui *ui, Metric *metrics)
{
    int count = 0;
    for (Metric metric = 0; metric < METRIC_LIMIT; metric++)
        if (cpu_rows_have(ui, metric))
            metrics[count++] = metric;
    return count;
}

void view_columns_toggle(Ui *ui)
{
    Metric metrics[METRIC_LIMIT];
    int count = list_metrics(ui, metrics);
    if (count)
        ui->options.hidden ^= METRIC_BIT(metrics[min_int(ui->scroll, count - 1)]);
}

void view_columns(Ui *ui, Area area)
{
    Metric metrics[METRIC_LIMIT];
    int count = list_metrics(ui, metrics), cursor = ui_scroll(ui, count, 1);
    Pen pen = area_take_row(&area);
    widget_clipped(ui, &pen, INK_DIM, "Hiding a column makes room for others. Esc goes back.");
    for (int i = max_int(cursor - area.height + 1, 0); i < count && area.height; i++) {
        MetricInfo info = metric_info(ui->snapshot->metrics, metrics[i]);
        pen = area_take_row(&area);
        ui_add_hotspot(ui, pen, CLICK_COLUMN, i);
        Style style = i == cursor ? BADGE(INK_ACCENT) : INK_PLAIN;
        pen_glyph(&pen, style, i == cursor ? '>' : ' ');
        pen_text(&pen, style, ui->options.hidden & METRIC_BIT(metrics[i]) ? "[ ] " : "[x] ");
        pen_fill(pen_take(&(Pen){pen.at, pen.end}, 7), style, ' ');
        Pen name = pen_take(&pen, metrics[i] < METRIC_FIRST_EXTRA ? 8 : 40);
        pen_text(&name, style, ui_title(ui, metrics[i]));
        widget_clipped(ui, &pen, INK_DIM, info.help);
    }
}
