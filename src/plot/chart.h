/* A chart of a page of settings. The kinds are rows of the table in charts_main.c. */
#pragma once

#include "plot/pages.h"
#include "plot/picture.h"

enum { PANELS_MAX = JOB_METRICS_LIMIT + 1, EVERY_JOB_METRIC = QUANTITIES };

typedef struct Chart Chart;

typedef struct {
    const char *name; /* of its files */
    const char *title;
    const char *missing;                 /* why there may be nothing to show */
    const char *(*lacks)(const Chart *); /* that reason, or NULL */
    Painter *paint;                      /* of a Chart that lacks nothing */
    Quantity panels[SMT_MODES];          /* for sweep_paint; a 0 ends them */
} ChartKind;

struct Chart {
    const ChartPage *page;
    const ChartKind *kind;
};

/* A panel for each quantity: curves along the page's axis or, with few points, a bar for each
 * setting. */
const char *sweep_lacks(const Chart *chart);
void sweep_paint(Canvas *canvas, const void *subject);
/* Energy against time. */
const char *tradeoff_lacks(const Chart *chart);
void tradeoff_paint(Canvas *canvas, const void *subject);
