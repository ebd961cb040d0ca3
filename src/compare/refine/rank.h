/* Orders and filters matches by how much they say. */
#pragma once

#include "compare/chance/expectation.h"
#include "compare/sort/store.h"

/* A new store of the same matches, the least expected first; or NULL. Counts those whose
 * expectation is under CHANCE_UNLIKELY. */
Store *rank_by_expectation(const Store *store, const Chance *chance, uint64_t *unlikely,
                           Error *error);

/* Replaces a finished store with one that lacks the matches of low complexity. Masking the inputs
 * leaves the short ones. */
bool rank_drop_low_complexity(Store **store, const Pair *pair, Error *error);
