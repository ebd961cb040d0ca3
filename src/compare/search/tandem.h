/* Measures matches without stepping through tandem repeats. */
#pragma once

#include "compare/search/search.h"

bool tandem_prepare(Search *search, Error *error);

/* How many symbols match from x[i] and y[j] on. Tandem repeats of any length take constant time. */
uint64_t tandem_common_after(const Search *search, uint64_t i, uint64_t j);
