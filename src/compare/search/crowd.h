/* How the index engine deals with repeats. A seed that occurs all over both texts has a quadratic
 * number of hits, nearly all of them useless. So matches whose seed is crowded are found in a
 * second table instead. It holds every column at which one could start, under a hash of the whole
 * minimum length, grouped by the symbol before. Skipping the one group that extends to the left
 * leaves only true matches, so time follows the output. */
#pragma once

#include <stdatomic.h>

#include "compare/search/search.h"
#include "compare/search/seed_plan.h"
#include "compare/search/seed_table.h"

/* An entry holds, from the top, a hash, the symbol before its column, and the column. */
enum { CROWD_SYMBOL_BITS = 5 };

typedef struct {
    const MatchSearch *search;
    SeedPlan plan;
    Pages marks; /* a bit for each x_step columns: whether a crowded seed is there */
    _Atomic uint64_t mark_count;
    unsigned column_bits;
    uint64_t hashed_bits;
    unsigned y_step_inverse; /* modulo x_step */
    SeedTable table;
} Crowd;

bool crowd_init(Crowd *crowd, const MatchSearch *search, SeedPlan plan, Error *error);
/* Notes the seeds of a crowded bucket of the first table. */
void crowd_mark(Crowd *crowd, const uint64_t *entries, size_t count);
bool crowd_build(Crowd *crowd, Pool *pool, Error *error);
void crowd_free(Crowd *crowd);
