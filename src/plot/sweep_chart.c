#include <string.h>

#include "base/text.h"
#include "plot/chart.h"
#include "plot/sheet.h"
#include "plot/sweep.h"

/* Few processors have SMT8, and an empty panel says nothing. */
static bool worth_a_panel(const ChartPage *page, Quantity quantity)
{
    double most = page_extent(page, quantity).most_mean;
    return !isnan(most) && !(quantity == METRIC_SMT8_PCT && most == 0);
}

static int list_panels(const Chart *chart, Quantity panels[PANELS_MAX])
{
    int count = 0;
    for (int i = 0; i < SMT_MODES && chart->kind->panels[i]; i++) {
        bool every = chart->kind->panels[i] == EVERY_JOB_METRIC;
        Quantity first = every ? QUANTITY_FIRST_JOB_METRIC : chart->kind->panels[i];
        for (Quantity each = first; each < (every ? quantity_count() : first + 1); each++)
            if (worth_a_panel(chart->page, each))
                panels[count++] = each;
    }
    return count;
}

const char *sweep_lacks(const Chart *chart)
{
    Quantity panels[PANELS_MAX];
    return list_panels(chart, panels) ? NULL : chart->kind->missing;
}

static void add_notes(char notes[NOTES_MAX], const ChartPage *page, Quantity quantity)
{
    static const char labels[] = " Labels give the best mean of each line.";
    if (sweep_names_best(page, quantity) && !strstr(notes, labels))
        text_append(notes, NOTES_MAX, labels);
    page_for_each (series, page)
        for (size_t i = 0; i < series->count; i++)
            if (series->groups[i].of[quantity].count)
                sheet_note_source(notes, series->groups[i].runs[0], quantity);
}

void sweep_paint(Canvas *canvas, const void *subject)
{
    const Chart *chart = subject;
    const ChartPage *page = chart->page;
    Quantity panels[PANELS_MAX];
    int count = list_panels(chart, panels);
    char title[128], notes[NOTES_MAX];
    text_format(notes, sizeof notes, "%s", page->method);
    for (int i = 0; i < count; i++)
        add_notes(notes, page, panels[i]);
    text_format(title, sizeof title, "%s%s %s %s", chart->kind->title,
                count > 1 && panels[1] == METRIC_IPC ? " and IPC" : "",
                page->has_curves ? "against" : "by",
                page->has_curves ? dimension_info(page->axis)->name : "setting");
    sheet_begin(canvas, title, page->subtitle, page->flags);
    (page->has_curves ? sweep_draw_lines : sweep_draw_bars)(canvas, page, panels, count);
    sheet_end(canvas, notes, page->flags);
}
