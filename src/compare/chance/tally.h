/* Counts the matches of low complexity as they are written. Where that would slow the run down, it
 * judges a sample. */
#pragma once

#include <stdatomic.h>

#include "compare/model/pair.h"

typedef struct {
    const Pair *pair;
    uint64_t matches;
    uint64_t threshold; /* a match is judged if its hash is no higher */
    _Atomic uint64_t judged, low;
} ComplexityTally;

void complexity_tally_init(ComplexityTally *tally, const Pair *pair, uint64_t matches, bool exact);
/* Takes stored matches, from any thread. */
void complexity_tally_add(ComplexityTally *tally, const Match *matches, size_t count);

static inline bool complexity_tally_is_exact(const ComplexityTally *tally)
{
    return tally->judged == tally->matches;
}

/* An estimate is cut to three digits. */
uint64_t complexity_tally_low(const ComplexityTally *tally);
