/* The two inputs side by side, and the coordinates of a match between them.
 *
 * A stored Match has `a` = its lowest position in A's own text, and a `b` that rises through the
 * records of B, in each through the forward and then the reverse strand. */
#pragma once

#include "compare/match.h"
#include "compare/view.h"

/* A match is no longer than the smaller input, and its length has 32 bits. */
#define SMALLER_INPUT_LIMIT UINT64_C(4000000000)

typedef struct {
    Alphabet alphabet;
    View a, b;
    bool a_is_smaller;
} Pair;

/* A match as users see it: A forward, and B on either strand. */
typedef struct {
    Locus a, b;
    uint32_t length, substitutions;
} Placement;

/* The pair is to be freed whatever the result. */
bool pair_build(Pair *pair, const Sequence sequences[2], const Query *query, Pool *pool,
                Error *error);
void pair_free(Pair *pair);

/* A hit is a Match whose a and b are positions in the texts of the views. */
Placement pair_place_hit(const Pair *pair, Match hit);
Match pair_hit_of(const Pair *pair, Placement placement);

Placement pair_place_match(const Pair *pair, Match match);
uint64_t pair_key_of(const Pair *pair, Locus b);
Match pair_match_of(const Pair *pair, Placement placement);
