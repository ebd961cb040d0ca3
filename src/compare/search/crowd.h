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

/* Rows from which to look for matches whose seed is crowded. */
enum { CROWD_ROWS = 256 };
typedef struct {
    uint64_t rows[CROWD_ROWS];
    size_t count;
    uint64_t next; /* after the last row that was added */
} CrowdRows;

/* Adds rows `from` to `to`, except those added before. Call it in order of rows, with a queue that
 * starts empty in each tile, and end with crowd_flush. */
void crowd_add_rows(const Crowd *crowd, const Finder *finder, Tile tile, CrowdRows *queue,
                    uint64_t from, uint64_t to);
void crowd_flush(const Crowd *crowd, const Finder *finder, Tile tile, CrowdRows *queue);
