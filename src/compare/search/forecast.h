/* Estimates how many matches a search will find, by counting those of a few rows. */
#pragma once

#include "compare/search/search.h"

/* Takes more care if the estimate comes near `concern`, and errs on the low side. */
bool forecast_matches(const MatchSearch *search, Tile whole, uint64_t concern, Pool *pool,
                      uint64_t *estimate, Error *error);
