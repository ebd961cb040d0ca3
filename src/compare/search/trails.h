/* Lets an inexact walk repeat an earlier one in a single step.
 *
 * Against a perfect tandem repeat, a mutated copy has a match on every diagonal of the period, and
 * all those walks meet the same substitutions. So a long walk leaves a trail of the points at which
 * it had no debt. A later walk that reaches one of them in one text can follow the trail for as
 * long as the other text reads the same as it did for the first walk. */
#pragma once

#include "compare/search/search.h"

typedef struct {
    uint64_t i, j;          /* a cell that does not match */
    uint64_t substitutions; /* since the walk began */
} TrailPoint;

typedef struct {
    TrailPoint *points;
    size_t count, room;
} Trail;

/* One thread's trails. Starts zeroed. */
enum { TRAIL_COUNT = 16 };
struct Trails {
    Trail trails[TRAIL_COUNT];
    unsigned next; /* the one to be replaced */
    char own_cache_line[CACHE_LINE];
};

/* One walk's use of them. Starts zeroed, except for `trails`. */
typedef struct {
    Trails *trails;
    unsigned points; /* passed since the walk began, or last followed a trail */
    Trail *followed_to_end, *own;
} TrailWalk;

/* Tells of a point at which a walk has no debt. Returns it, or a later one that it would reach. */
TrailPoint trails_pass(const MatchSearch *search, TrailWalk *walk, TrailPoint point);
void trails_free(Trails *trails);
