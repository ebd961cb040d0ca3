#include "compare/search/seed_plan.h"

#include <float.h>

#include "compare/model/sequence.h"
#include "compare/runtime/kernels.h"

/* Rough nanoseconds: only their ratios matter. They depend on the cache that holds the table. */
typedef struct {
    double seeds_below, insert, probe, hit;
} Costs;
static const Costs costs_by_size[] = {
    {4e5, 6, 1.2, 7}, {3e6, 6, 2, 9}, {1e7, 8, 3.5, 10}, {DBL_MAX, 20, 6, 15}};
static const double ANCHOR_SYMBOL_COST = 0.08, ANCHOR_COST = 0.5, SEED_LIMIT = 4e9;

/* Genomes larger than any bacterium's are full of diverged repeats, which only long seeds avoid. On
 * human sequence, a seed of n bases matches in REPEAT_SHARE * REPEAT_IDENTITY^n of the cells. */
static const double REPEAT_RICH_SYMBOLS = 1.5e7, CROWDING_SYMBOLS = 4e7, REPEAT_SHARE = 2e-7,
                    REPEAT_IDENTITY = 0.93;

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

typedef struct {
    double columns, rows;
    double seed_chance, repeat_chance; /* that a seed of the length being tried matches in a cell */
    SeedPlan best;
    double lowest_cost;
} Choice;

static void consider(Choice *choice, SeedPlan plan)
{
    double anchor_share = plan.window ? 2.0 / (plan.window + 1) : 1;
    double seeds = choice->columns * anchor_share / plan.x_step;
    double probes = choice->rows * anchor_share / plan.y_step;
    /* In a longer text, repeats become crowded seeds and so cost no more. */
    double repeat_columns = choice->columns < CROWDING_SYMBOLS ? choice->columns : CROWDING_SYMBOLS;
    double repeat_hits = choice->repeat_chance * repeat_columns * choice->rows * anchor_share /
                         plan.x_step / plan.y_step;
    /* Chance hits, and those of a quarter of x having a relative in y. */
    double hits = (choice->seed_chance * choice->rows + 0.25) * seeds / plan.y_step + repeat_hits;
    const Costs *costs = costs_by_size;
    while (seeds >= costs->seeds_below)
        costs++;
    double cost = seeds * costs->insert + probes * costs->probe + hits * costs->hit;
    if (plan.window)
        cost += (2 * choice->columns + choice->rows) *
                (ANCHOR_SYMBOL_COST + anchor_share * ANCHOR_COST);
    if (cost < choice->lowest_cost && seeds < SEED_LIMIT) {
        choice->lowest_cost = cost;
        choice->best = plan;
    }
}

static void consider_steps(Choice *choice, unsigned length, unsigned stride)
{
    for (unsigned x_step = 1; x_step <= stride; x_step += 1 + x_step / 16) {
        SeedPlan plan = {length, x_step, stride / x_step, 0};
        while (!coprime(plan.x_step, plan.y_step))
            plan.y_step--;
        consider(choice, plan);
    }
}

SeedPlan seed_plan_choose(const Packed *x, const Packed *y, uint32_t min_length)
{
    bool bases = x->bits == BASE_BITS;
    double chance = match_chance(x, y);
    Choice choice = {.columns = (double)x->length,
                     .rows = (double)y->length,
                     .seed_chance = 1,
                     .repeat_chance =
                         bases && (double)x->length > REPEAT_RICH_SYMBOLS ? REPEAT_SHARE : 0,
                     .best = {1, 1, 1, 0}, /* if nothing fits, building the table says so */
                     .lowest_cost = DBL_MAX};
    for (unsigned length = 1; length <= smaller(min_length, SEED_BITS_LIMIT / x->bits); length++) {
        choice.seed_chance *= chance;
        choice.repeat_chance *= REPEAT_IDENTITY;
        uint32_t stride = min_length - length + 1;
        consider_steps(&choice, length, (unsigned)smaller(stride, SEED_STRIDE_LIMIT));
        if (bases && length > ANCHOR_CONTEXT && stride >= ANCHOR_WINDOW_LEAST)
            consider(&choice,
                     (SeedPlan){length, 1, 1, (unsigned)smaller(stride, ANCHOR_WINDOW_LIMIT)});
    }
    return choice.best;
}
