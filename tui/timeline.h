/* The history, cut into as many steps as a chart is wide.
 *
 * Each step is the mean of a fixed stretch of ticks, so a new tick changes only the last step, and
 * little has to be sent to the terminal. */
#pragma once

#include "model/history.h"

typedef struct {
    const History *history;
    int steps;
    int ticks_per_step, steps_per_tick; /* at least one of them is 1 */
    int oldest;                         /* the age of the first step's first tick */
} Timeline;

Timeline timeline_fit(const History *history, int most_steps);
/* The same stretch of time in steps twice as long. */
Timeline timeline_halve(Timeline line);
/* One for each step: per second for a count, and NAN where nothing was measured. */
void timeline_means(const Timeline *line, Metric metric, bool is_count, float *means);
double timeline_seconds(const Timeline *line);
