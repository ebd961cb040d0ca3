/* How the index engine samples. It indexes the seed at every x_step'th column and looks up the one
 * at every y_step'th row. The steps are coprime, so both meet once in x_step * y_step cells of any
 * diagonal, and every match long enough to be reported holds such a seed whole. */
#pragma once

#include "compare/model/packed.h"

enum { SEED_STRIDE_LIMIT = 1024 };

typedef struct {
    unsigned length; /* in symbols, within one word */
    unsigned x_step, y_step;
} SeedPlan;

/* The plan with the lowest estimated time. */
SeedPlan seed_plan_choose(const Packed *x, const Packed *y, uint32_t min_length);
