/* The search for --unique among many repeats.
 *
 * A repeat with n copies has about n * n maximal matches, and few of them are unique. This search
 * reports only the longest match at each position of B, and a second one if two are equally long.
 * Those include every unique match, and a match that covers each of the others. It indexes every
 * position of A, so it is the slower way where repeats are few. */
#pragma once

#include "compare/search/search.h"
#include "compare/search/seed_table.h"

/* Estimates whether there are so many maximal matches that this search is the faster. */
bool longest_is_faster(const Pair *pair, const Query *query);

typedef struct {
    const Pair *pair; /* of bases, with both strands of B */
    uint32_t min_length;
    uint64_t seed_bits, task_rows;
    SeedTable table;                /* the values are positions in A */
    MatchSearch a_with_a, a_with_b; /* only their texts and tandem repeats are in use */
    Store *store;
    Pool *pool;
} LongestSearch;

/* The search is to be freed whatever the result. */
bool longest_prepare(LongestSearch *search, const Pair *pair, const Query *query, Store *store,
                     Pool *pool, Error *error);
/* Fills and finishes the store. */
bool longest_run(LongestSearch *search, Error *error);
void longest_free(LongestSearch *search);
