#include "base/text.h"
#include "plot/charts.h"
#include "plot/sheet.h"
#include "plot/sweep.h"

enum { PANELS_MAX = SMT_MODES };

static const struct {
    const char *title, *missing;
    Panel panels[PANELS_MAX];
} charts[] = {
    [CHART_TIME] = {"Time",
                    "no run has a time",
                    {{QUANTITY_TIME, "Elapsed time (s)"}, {METRIC_IPC, "Instructions per cycle"}}},
    [CHART_PREFETCHES] = {"Cache prefetches",
                          "no run counted prefetches",
                          {{METRIC_ICACHE_PREFETCHES, "Instruction prefetches per run"},
                           {METRIC_DCACHE_PREFETCHES, "Data prefetches per run"}}},
    [CHART_RESIDENCY] = {"SMT residency",
                         "no run measured SMT residency",
                         {{METRIC_SMT1_PCT, "In SMT1 mode (%)"},
                          {METRIC_SMT2_PCT, "In SMT2 mode (%)"},
                          {METRIC_SMT4_PCT, "In SMT4 mode (%)"},
                          {METRIC_SMT8_PCT, "In SMT8 mode (%)"}}},
    [CHART_POWER] = {"Power and energy",
                     "no run had a power sensor",
                     {{METRIC_WATTS, "Power (W)"}, {METRIC_JOULES, "Energy per run (J)"}}},
};

/* Time and energy fall so steeply with the first threads that a linear scale would hide the rest.
 * An error bar of few runs can be vast, and may not squeeze the means flat. */
void sweep_scale(Axis *axis, const Page *page, int quantity)
{
    Extent extent = page_extent(page, quantity);
    double most = fmin(extent.most, 1.5 * extent.most_mean);
    axis->log =
        page->sweeps_threads && is_cost(quantity) && extent.most_mean > 5 * extent.least_mean;
    axis_enclose(axis, axis->log ? 0.85 * extent.least_mean : 0, is_share(quantity) ? 100 : most);
}

const char *chart_lacks(const Chart *chart)
{
    ChartKind kind = chart->kind == CHART_TRADEOFF ? CHART_POWER : chart->kind;
    for (int i = 0; i < PANELS_MAX && charts[kind].panels[i].title; i++)
        if (!isnan(page_extent(chart->page, charts[kind].panels[i].quantity).most_mean))
            return NULL;
    return charts[kind].missing;
}

void sweep_paint(Canvas *canvas, const void *subject)
{
    const Page *page = ((const Chart *)subject)->page;
    ChartKind chart = ((const Chart *)subject)->kind;
    Panel panels[PANELS_MAX];
    int count = 0;
    char title[128], notes[NOTES_MAX];
    text_format(notes, sizeof notes, "%s", page->method);
    for (int i = 0; i < PANELS_MAX && charts[chart].panels[i].title; i++) {
        Panel panel = charts[chart].panels[i];
        double most = page_extent(page, panel.quantity).most_mean;
        /* Few processors have SMT8, and an empty panel says nothing. */
        if (isnan(most) || (panel.quantity == METRIC_SMT8_PCT && most == 0 && count))
            continue;
        panels[count++] = panel;
        if (sweep_names_lowest(page, panel.quantity))
            text_append(notes, sizeof notes, " Labels give the lowest mean of each line.");
        page_for_each (series, page)
            for (size_t j = 0; j < series->count; j++)
                if (series->groups[j].of[panel.quantity].count)
                    sheet_note_source(notes, series->groups[j].runs[0], panel.quantity);
    }

    text_format(title, sizeof title, "%s%s %s", charts[chart].title,
                count > 1 && chart == CHART_TIME ? " and IPC" : "",
                page->sweeps_threads ? "against threads" : "by setting");
    sheet_begin(canvas, title, page->subtitle, page->flags);
    (page->sweeps_threads ? sweep_draw_lines : sweep_draw_bars)(canvas, page, panels, count);
    sheet_end(canvas, notes, page->flags);
}
