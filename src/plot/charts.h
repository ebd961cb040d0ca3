/* The charts of a report. */
#pragma once

#include "plot/pages.h"

typedef enum {
    CHART_TIME,
    CHART_PREFETCHES,
    CHART_RESIDENCY,
    CHART_POWER,
    CHART_TRADEOFF
} ChartKind;

typedef struct {
    const Page *page;
    ChartKind kind;
} Chart;

/* Why the chart has nothing to show, or NULL. */
const char *chart_lacks(const Chart *chart);
/* Painters of a Chart that lacks nothing. A sweep is lines against threads or, where there are
 * few thread counts, a bar for each setting. The trade-off is energy against time. */
void sweep_paint(Canvas *canvas, const void *subject);
void tradeoff_paint(Canvas *canvas, const void *subject);
