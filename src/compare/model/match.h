#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Matches sort by b, then a. pair.h gives those two their meaning in the result. */
typedef struct {
    uint64_t b, a;
    uint32_t length; /* in symbols */
    uint32_t substitutions;
} Match;

static inline bool match_before(const Match *first, const Match *second)
{
    return first->b < second->b || (first->b == second->b && first->a < second->a);
}

/* Sorts from one array into another, and leaves the first in disorder. Each a must be below 2^63.
 */
void match_sort(Match *from, Match *to, size_t count);
