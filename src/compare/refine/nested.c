/* Sweeps along B, and takes longer matches first at each position, so that a match comes after any
 * that could contain it. The matches that still reach the sweep's position wait in a grid. Each is
 * filed under its size class (its span in A, rounded up to a power of two) and its start in A, in
 * cells as wide as that class. So a match that covers a position of A is found in that position's
 * cell or the one before, in each class. */
#include "compare/refine/nested.h"

#include "compare/refine/grid.h"

enum { SIZE_CLASSES = 36 };

typedef struct {
    const Pair *pair;
    Grid open;
    uint64_t class_reach[SIZE_CLASSES]; /* the furthest end in B of each class */
} NestingSweep;

/* The key is B's lowest position (40 bits), the inverted length (32), the old a, and B's strand. */
static bool to_sweep_order(void *context, Match *match, Error *error)
{
    (void)error;
    const Pair *pair = ((const NestingSweep *)context)->pair;
    Locus b = pair_place_match(pair, *match).b;
    uint64_t start = sequence_record(pair->b.sequence, b.record)->start + b.start;
    uint64_t shortness = (uint32_t)~match->length;
    match->b = start << 24 | shortness >> 8;
    match->a = shortness << 56 | match->a << 1 | b.reverse;
    return true;
}

static uint64_t cell_of(uint64_t a, unsigned size)
{
    return (a >> size) * SIZE_CLASSES + size;
}

static bool is_covered(NestingSweep *sweep, Match inner, uint64_t cell)
{
    GridWalk walk = grid_walk(&sweep->open, cell);
    for (const GridItem *item; (item = grid_next(&walk));) {
        Match outer = item->match;
        uint64_t excess = minus(outer.length, inner.length);
        if (excess && inner.a - outer.a <= excess * sweep->pair->a.unit &&
            inner.b - outer.b <= excess * sweep->pair->b.unit)
            return true;
    }
    return false;
}

/* Drops a nested match, by setting its length to 0, and gives any other its old key back. */
static bool keep_outermost(void *context, Match *match, Error *error)
{
    NestingSweep *sweep = context;
    const Pair *pair = sweep->pair;
    Match box = {match->b >> 24, (match->a & low_bits(56)) >> 2, match->length, 0};
    uint64_t a_span = (uint64_t)box.length * pair->a.unit,
             b_span = (uint64_t)box.length * pair->b.unit;
    unsigned own_size = bit_width(a_span);
    sweep->open.now = box.b;
    for (unsigned size = own_size; size < SIZE_CLASSES; size++)
        if (sweep->class_reach[size] > box.b &&
            (is_covered(sweep, box, cell_of(box.a, size)) ||
             is_covered(sweep, box, cell_of(box.a, size) - SIZE_CLASSES))) {
            match->length = 0;
            return true;
        }
    Locus b = {sequence_record_at(pair->b.sequence, box.b), match->a & 1, 0, b_span};
    b.start = box.b - sequence_record(pair->b.sequence, b.record)->start;
    match->a = (match->a & low_bits(56)) >> 1;
    match->b = pair_key_of(pair, b);
    GridItem item = {.cell = cell_of(box.a, own_size), .expires = box.b + b_span, .match = box};
    sweep->class_reach[own_size] = larger(sweep->class_reach[own_size], item.expires);
    return grid_add(&sweep->open, item, error);
}

bool nested_exclude(Store **store, const Pair *pair, Error *error)
{
    NestingSweep sweep = {.pair = pair};
    Store *swept = store_rewrite(*store, to_sweep_order, &sweep, error);
    store_free(*store);
    *store = swept ? store_rewrite(swept, keep_outermost, &sweep, error) : NULL;
    store_free(swept);
    grid_free(&sweep.open);
    return *store;
}
