/* From an engine's seeds to matches in the store. */
#pragma once

#include "compare/search.h"

bool extend_prepare(Search *search, Error *error);

/* How many symbols match from x[i] and y[j] on. Tandem repeats of any length take constant time. */
uint64_t extend_right(const Search *search, uint64_t i, uint64_t j);

/* Keeps the match that starts at x[i] and y[j], if it is long enough. */
void extend_from_start(const Finder *finder, uint64_t i, uint64_t j);

/* A match has a seed every `stride` symbols. Only its first one reports it, so that it is found
 * once, whichever tiles it crosses. */
static inline void extend_seed(const Finder *finder, uint64_t i, uint64_t j)
{
    const Search *search = finder->search;
    uint64_t left = packed_common_before(&search->x, i, &search->y, j, search->stride);
    if (left == search->stride)
        return;
    uint64_t needed = search->query->min_length - left;
    if (packed_common_after(&search->x, i, &search->y, j, needed) == needed)
        extend_from_start(finder, i - left, j - left);
}
