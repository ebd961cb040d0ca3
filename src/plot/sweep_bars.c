#include "base/text.h"
#include "plot/sheet.h"
#include "plot/sweep.h"

enum { BAR_ROW = 26, BAR_NAME_ROOM = 300 };

static void draw_bar(Canvas *canvas, const Series *series, Quantity quantity, const Axis *x,
                     double y)
{
    const Summary *summary = &series->groups->of[quantity];
    if (!summary->count) {
        canvas_text(canvas, x->start + 5, y, "not measured",
                    (TextStyle){SMALL_TEXT, .colour = GREY});
        return;
    }
    double margin = fmax(summary->margin, 0), reach = axis_place(x, summary->mean + margin);
    char number[AXIS_NUMBER_MAX];
    canvas_line(canvas, axis_place(x, 0), y, axis_place(x, summary->mean), y, series->pen.colour,
                BAR_ROW - 8);
    pen_error_bar(canvas, BLACK, x, summary->mean, margin, y);
    if (metric_is_share(quantity))
        text_format(number, sizeof number, "%.1f", summary->mean);
    else
        axis_format_value(number, summary->mean);
    canvas_text(canvas, reach + 5, y, number, (TextStyle){SMALL_TEXT, .halo = true});
}

void sweep_draw_bars(Canvas *canvas, const ChartPage *page, const Quantity *panels, int count)
{
    static const TextStyle style = {PLAIN_TEXT - 1, .anchor = 1, .room = BAR_NAME_ROOM};
    double names = 0;
    page_for_each (series, page)
        names = fmax(names, canvas_measure(canvas, series->label, style));
    Axis rows = sheet_panel(canvas, NULL, (double)page->count * BAR_ROW + 4);
    double left = MARGIN + names + 10, width = (SHEET_RIGHT - left) / count;
    for (int i = 0; i < count; i++) {
        Axis x = {quantity_info(panels[i]).label, .start = left + i * width,
                  .end = left + (i + 1) * width - 48};
        sweep_scale(&x, page, panels[i]);
        axis_draw_bottom(canvas, &x, &rows, true);
        page_for_each (series, page) {
            double y = rows.end + ((double)(series - page->series) + 0.5) * BAR_ROW;
            if (i == 0)
                canvas_text(canvas, left - 10, y, series->label, style);
            draw_bar(canvas, series, panels[i], &x, y);
        }
        canvas_line(canvas, x.start, rows.start, x.start, rows.end, GREY, 1);
    }
    canvas->height += AXIS_BOTTOM_ROOM - 12;
}
