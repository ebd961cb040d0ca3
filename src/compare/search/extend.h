/* From an engine's seeds to matches in the store. */
#pragma once

#include "compare/search/search.h"

bool extend_prepare(Search *search, Error *error);

/* How many symbols match from x[i] and y[j] on. Tandem repeats of any length take constant time. */
uint64_t extend_right(const Search *search, uint64_t i, uint64_t j);

/* Keeps the match that starts at x[i] and y[j], if it is long enough. */
void extend_from_start(const Finder *finder, uint64_t i, uint64_t j);

typedef struct {
    uint64_t i, j; /* in x and y */
} Seed;

/* A match has a seed every `stride` symbols. Only its first one reports it, so that it is found
 * once, whichever tiles it crosses. */
void extend_seeds(const Finder *finder, const Seed *seeds, size_t count);
