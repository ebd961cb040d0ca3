#include "compare/refine/rank.h"

#include "compare/chance/complexity.h"

_Static_assert(CHANCE_BITS + PAIR_KEY_BITS <= 64, "a rank must fit above a match's key");

/* The bits of positive doubles sort as the numbers do. */
static uint64_t top_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> (64 - CHANCE_BITS);
}

/* Below the smallest expectation there is room to put longer matches first. */
static uint64_t rank_of(double expected, uint32_t length)
{
    return expected ? top_bits(expected) : (top_bits(0x1p32) - top_bits(length)) / 2;
}

typedef struct {
    const Chance *chance;
    uint64_t unlikely;
} Ranking;

static bool add_rank(void *context, Match *match, Error *error)
{
    (void)error;
    Ranking *ranking = context;
    Placement placement = pair_place_match(ranking->chance->pair, *match);
    double expected = chance_of_match(ranking->chance, &placement);
    ranking->unlikely += expected < CHANCE_UNLIKELY;
    match->b |= rank_of(expected, match->length) << PAIR_KEY_BITS;
    return true;
}

Store *rank_by_expectation(const Store *store, const Chance *chance, uint64_t *unlikely,
                           Error *error)
{
    Ranking ranking = {chance, 0};
    Store *ranked = store_rewrite(store, add_rank, &ranking, error);
    *unlikely = ranking.unlikely;
    return ranked;
}

static bool drop_if_low(void *context, Match *match, Error *error)
{
    (void)error;
    Placement placement = pair_place_match(context, *match);
    if (complexity_is_low(context, &placement))
        match->length = 0;
    return true;
}

bool rank_drop_low_complexity(Store **store, const Pair *pair, Error *error)
{
    Store *kept = store_rewrite(*store, drop_if_low, (void *)pair, error);
    store_free(*store);
    *store = kept;
    return kept;
}
