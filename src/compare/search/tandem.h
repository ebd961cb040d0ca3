/* Measures matches without stepping through tandem repeats. */
#pragma once

#include "compare/search/search.h"

bool tandem_prepare(MatchSearch *search, Error *error);

/* How many symbols match from x[i] and y[j] on. Tandem repeats of any length take constant time. */
uint64_t tandem_common_after(const MatchSearch *search, uint64_t i, uint64_t j);
/* The same, from two positions of x or of y. It may stop once it has `enough`. */
uint64_t tandem_common_within(const MatchSearch *search, bool in_x, uint64_t first, uint64_t second,
                              uint64_t enough);

/* How many symbols from x[start] on equal the one a period earlier. */
uint64_t tandem_repeat_in_x(const MatchSearch *search, uint64_t start, uint64_t period);
