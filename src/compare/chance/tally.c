#include "compare/chance/tally.h"

#include "compare/chance/complexity.h"

/* Judging a match takes as long as searching some tens of symbols. */
enum { LEAST_JUDGED = 2048, SYMBOLS_PER_JUDGED = 900 };

void complexity_tally_init(ComplexityTally *tally, const Pair *pair, uint64_t matches, bool exact)
{
    uint64_t longer = larger(pair->a.text->length, pair->b.text->length);
    uint64_t budget = LEAST_JUDGED + longer / SYMBOLS_PER_JUDGED;
    *tally = (ComplexityTally){pair, matches, UINT64_MAX, 0, 0};
    if (!exact && matches > budget)
        tally->threshold = UINT64_MAX / matches * larger(LEAST_JUDGED / 2, budget / 4);
}

void complexity_tally_add(ComplexityTally *tally, const Match *matches, size_t count)
{
    uint64_t judged = 0, low = 0, threshold = tally->threshold;
    for (const Match *match = matches; match < matches + count; match++)
        if (((match->b * HASH_FACTOR >> 20) + match->a) * HASH_FACTOR <= threshold) {
            Placement placement = pair_place_match(tally->pair, *match);
            low += complexity_is_low(tally->pair, &placement);
            judged++;
        }
    if (judged)
        tally->judged += judged;
    if (low)
        tally->low += low;
}

uint64_t complexity_tally_low(const ComplexityTally *tally)
{
    double share = (double)tally->low / (double)larger(1, tally->judged);
    uint64_t low = (uint64_t)(share * (double)tally->matches + 0.5), unit = 1;
    while (!complexity_tally_is_exact(tally) && low / unit >= 1000)
        unit *= 10;
    return low / unit * unit;
}
