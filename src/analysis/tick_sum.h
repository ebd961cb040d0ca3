/* The totals of a run, rebuilt from the totals of its ticks. */
#pragma once

#include "analysis/tally.h"
#include "model/sample.h"

/* Initialise it to {0}. */
typedef struct {
    bool begun;
    Values total;
    TallyWeights weights;
} TickSum;

void tick_sum_add(TickSum *sum, const Sample *sample);
void tick_sum_totals(const TickSum *sum, Values *total);
