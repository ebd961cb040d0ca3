/* The index engine's tables of the seeds of x. */
#pragma once

#include "compare/search/crowd.h"

/* Which bits of two neighbouring words belong to a seed. */
typedef struct {
    uint64_t first, second;
} SeedMasks;

typedef struct {
    const MatchSearch *search;
    SeedPlan plan;
    SeedMasks masks;
    SeedTable table; /* the values are columns */
    Crowd crowd;
} SeedIndex;

/* Makes the index the search's state, which is to be freed whatever the result. */
bool seed_index_build(MatchSearch *search, SeedPlan plan, Pool *pool, Error *error);
void seed_index_free(void *state);

/* The anchors of the windows that start from `from`, a multiple of 64, up to the first such
 * multiple from `to` on. */
size_t seed_index_anchors(const SeedIndex *index, const Packed *text, uint64_t from, uint64_t to,
                          bool with_last, Anchors *anchors);

static inline uint64_t seed_hash(const Packed *text, uint64_t bit, SeedMasks masks)
{
    const uint64_t second_factor = UINT64_C(0xc2b2ae3d27d4eb4f);
    uint64_t hash = (bits_from(&text->codes, bit) & masks.first) * HASH_FACTOR;
    if (masks.second) {
        uint64_t word = word_load(&text->codes, bit / 8 + PACKED_WORD_BITS / 8) >> bit % 8;
        hash += (word & masks.second) * second_factor;
    }
    return hash;
}
