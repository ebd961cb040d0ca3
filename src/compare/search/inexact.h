/* --min-identity: extends exact seeds across substitutions. */
#pragma once

#include "compare/search/search.h"

typedef struct {
    uint64_t i, j; /* its start in x and y */
    uint64_t length, substitutions;
} Stretch;

/* Grows a maximal exact match both ways. False if the one before it grows over it instead. */
bool inexact_extend(const MatchSearch *search, unsigned worker, Stretch *seed);

/* True only if inexact_extend would refuse the exact match that starts at x[i] and y[j]. The answer
 * depends on no symbol that is more than inexact_covering_reach away. */
bool inexact_is_covered(const MatchSearch *search, uint64_t i, uint64_t j);
uint64_t inexact_covering_reach(const Query *query);
