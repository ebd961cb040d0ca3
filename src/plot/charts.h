/* The charts of a report. Each opens the canvas and draws; or, if it has nothing to show, returns
 * false with the reason. */
#pragma once

#include "plot/pages.h"

typedef enum { SWEEP_TIME, SWEEP_PREFETCHES, SWEEP_RESIDENCY, SWEEP_POWER } SweepChart;

/* Lines against threads or, where no series has two thread counts, a bar for each setting. */
bool sweep_chart_draw(Canvas *canvas, const Page *page, SweepChart chart, Error *reason);
/* Energy against time, with the Pareto front. */
bool tradeoff_draw(Canvas *canvas, const Page *page, Error *reason);

typedef enum { TIMELINE_FAILED = -1, TIMELINE_SKIPPED, TIMELINE_DRAWN } TimelineResult;

/* The median run of the fastest setting, in the first study that has samples. */
TimelineResult timeline_draw(Canvas *canvas, const StudyList *studies, const Recordings *recordings,
                             Error *reason);
