#include "compare/search/seed_plan.h"

#include <float.h>

#include "compare/model/sequence.h"

/* Rough nanoseconds: only their ratios matter. A seed of a large index also pays for its memory. */
static const double INSERT_COST = 6, FAR_INSERT_COST = 30, CACHED_PROBE_COST = 1.2, PROBE_COST = 2,
                    FAR_PROBE_COST = 6, PROBES_PER_HIT = 6;
static const double CACHED_SEEDS = 4e5, NEAR_SEEDS = 1e7, SEED_LIMIT = 4e9;

/* Genomes larger than any bacterium's are full of diverged repeats, which only long seeds avoid. */
static const double REPEAT_RICH_SYMBOLS = 2.5e7, REPEAT_SHARE = 2e-6, REPEAT_IDENTITY = 0.8;

enum { PAIRS = 32 * 32, SAMPLES = 4096 };

/* Counts neighbouring symbols at evenly spread places, and returns the total. */
static double count_pairs(const Packed *text, uint16_t counts[PAIRS])
{
    double total = 0;
    for (uint64_t at = 0, step = text->length / SAMPLES | 1; at + 1 < text->length; at += step) {
        uint64_t bit = at * text->bits, mask = low_bits(2 * text->bits);
        if (bits_from(&text->unknown, bit) & mask)
            continue;
        counts[bits_from(&text->codes, bit) & mask]++;
        total++;
    }
    return total;
}

/* The chance that a random cell matches. Real sequence repeats itself more than its composition
 * suggests, so this errs on the high side. */
static double match_chance(const Packed *x, const Packed *y)
{
    uint16_t in_x[PAIRS] = {0}, in_y[PAIRS] = {0};
    double total = count_pairs(x, in_x) * count_pairs(y, in_y), equal = 0;
    for (unsigned i = 0; i < 1U << 2 * x->bits; i++)
        equal += (double)in_x[i] * in_y[i];
    double pair_chance = (equal + 1) / (total + 1), chance = 1;
    /* Its square root, without the cost of loading libm. */
    for (int i = 0; i < 12; i++)
        chance = (chance + pair_chance / chance) / 2;
    return chance * 1.1;
}

static bool coprime(unsigned a, unsigned b)
{
    while (b) {
        unsigned rest = a % b;
        a = b;
        b = rest;
    }
    return a == 1;
}

static double estimate(SeedPlan plan, double columns, double rows, double seed_chance)
{
    double seeds = columns / plan.x_step, probes = rows / plan.y_step;
    double probe_cost = seeds < CACHED_SEEDS ? CACHED_PROBE_COST
                        : seeds < NEAR_SEEDS ? PROBE_COST
                                             : FAR_PROBE_COST;
    /* Chance hits, and those of a quarter of the smaller input having a relative in the larger. */
    double hits = seeds * probes * seed_chance + seeds / plan.y_step / 8;
    double insert_cost = seeds < NEAR_SEEDS ? INSERT_COST : FAR_INSERT_COST;
    return seeds * insert_cost + (probes + hits * PROBES_PER_HIT) * probe_cost;
}

SeedPlan seed_plan_choose(const Packed *x, const Packed *y, uint32_t min_length)
{
    double chance = match_chance(x, y), seed_chance = 1, lowest = DBL_MAX;
    double repeat_chance =
        (double)x->length > REPEAT_RICH_SYMBOLS && x->bits == BASE_BITS ? REPEAT_SHARE : 0;
    SeedPlan best = {1, 1, 1}; /* if nothing fits, building the table says so */
    for (unsigned length = 1; length <= smaller(min_length, packed_word_symbols(x)); length++) {
        seed_chance *= chance;
        repeat_chance *= REPEAT_IDENTITY;
        unsigned stride = (unsigned)smaller(min_length - length + 1, SEED_STRIDE_LIMIT);
        for (unsigned x_step = 1; x_step <= stride; x_step += 1 + x_step / 16) {
            SeedPlan plan = {length, x_step, stride / x_step};
            while (!coprime(plan.x_step, plan.y_step))
                plan.y_step--;
            double cost =
                estimate(plan, (double)x->length, (double)y->length, seed_chance + repeat_chance);
            if (cost < lowest && (double)x->length / x_step < SEED_LIMIT) {
                lowest = cost;
                best = plan;
            }
        }
    }
    return best;
}
