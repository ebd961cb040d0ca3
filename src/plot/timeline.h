/* The ticks of one run, and their chart. */
#pragma once

#include "analysis/study_list.h"
#include "analysis/tick_sum.h"
#include "plot/canvas.h"
#include "record/recordings.h"

enum { TIMELINE_BINS = 500 };

/* A run of any length, as a fixed number of stretches of whole ticks. Initialise it to {0}. */
typedef struct {
    const Run *run;
    size_t ticks;
    struct {
        double from_s, to_s, measured_s; /* measured_s is 0 where no tick ends */
        TickSum sum;
    } bins[TIMELINE_BINS];
} RunTimeline;

/* Reads the median run of the fastest setting, in the first study that has samples of it. If none
 * has, `ticks` stays 0. */
bool timeline_read(RunTimeline *timeline, const StudyList *studies, const Recordings *recordings,
                   Error *error);
/* A Painter of a RunTimeline. */
void timeline_paint(Canvas *canvas, const void *subject);
