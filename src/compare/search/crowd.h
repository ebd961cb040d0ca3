/* The index engine's way with low complexity. A seed that occurs all over both inputs has a
 * quadratic number of hits, nearly all of them useless. So matches whose first seed is crowded are
 * found in a second table instead. It holds every column at which one could start, under a hash of
 * the whole minimum length, grouped by the symbol before. Skipping the one group that extends to
 * the left leaves only true matches, so time follows the output. */
#pragma once

#include <stdatomic.h>

#include "compare/search/search.h"
#include "compare/search/seed_plan.h"
#include "compare/search/seed_table.h"

typedef struct {
    const Search *search;
    SeedPlan plan;
    Pages marks; /* a byte for each indexed seed: whether it is crowded */
    _Atomic bool any;
    unsigned column_bits;
    uint32_t window;         /* symbols in a hash */
    uint64_t oldest_factor;  /* the weight of the symbol that has just left the window */
    unsigned y_step_inverse; /* modulo x_step */
    SeedTable table;
} Crowd;

/* A rolling hash over a text. Starts zeroed. */
typedef struct {
    uint64_t hash;
    uint64_t first, end; /* of the symbols taken in */
    uint64_t known_from; /* just after the last unknown one */
    uint64_t next;       /* the first window not yet hashed */
} Window;

bool crowd_init(Crowd *crowd, const Search *search, SeedPlan plan, Error *error);
/* Notes that the seed at a column is crowded. */
void crowd_mark(Crowd *crowd, uint64_t column);
bool crowd_build(Crowd *crowd, Pool *pool, Error *error);
void crowd_free(Crowd *crowd);

/* Reports the matches whose first seed is crowded and lies in `row`, or in a later row of the tile.
 * Call it for a tile's crowded rows in order, with one window. */
void crowd_scan(const Crowd *crowd, const Finder *finder, Tile tile, uint64_t row, Window *window);
