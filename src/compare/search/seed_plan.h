/* How the index engine samples seeds, so that every match long enough to be reported holds a seed
 * that is sampled in both texts. There are two ways:
 *
 * - By steps: every x_step'th column and every y_step'th row. The steps are coprime, so both meet
 *   once in x_step * y_step cells of any diagonal.
 * - By anchors (see kernels.h), for bases only: about 2 in `window` positions of each text. That is
 *   far fewer seeds when both texts are long, but every position must be looked at. */
#pragma once

#include "compare/model/packed.h"

enum { SEED_STRIDE_LIMIT = 1024, SEED_BITS_LIMIT = 2 * PACKED_WORD_BITS };

typedef struct {
    unsigned length;         /* in symbols */
    unsigned x_step, y_step; /* 1 with anchors */
    unsigned window;         /* 0 with steps */
} SeedPlan;

/* The plan with the lowest estimated time. */
SeedPlan seed_plan_choose(const Packed *x, const Packed *y, uint32_t min_length);

/* A match's seed lies less than this far after its start. */
static inline unsigned seed_plan_stride(SeedPlan plan)
{
    return plan.window ? plan.window : plan.x_step * plan.y_step;
}
