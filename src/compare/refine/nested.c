/* Sweeps along B, longer matches first at each position. The rectangles that are still open are
 * filed by their power-of-two size and by where they start in A, in cells of that size: whatever
 * covers a point starts in the point's cell or the one before. */
#include "compare/refine/nested.h"

#include "compare/refine/grid.h"

enum { SIZES = 36 };

typedef struct {
    const Pair *pair;
    Grid open;
    uint64_t size_expires[SIZES];
} Sweep;

/* The key is B's lowest position (40 bits), the inverted length (32), the old a, and B's strand. */
static bool to_sweep_order(void *context, Match *match, Error *error)
{
    (void)error;
    const Pair *pair = ((const Sweep *)context)->pair;
    Locus b = pair_place_match(pair, *match).b;
    uint64_t start = sequence_record(pair->b.sequence, b.record)->start + b.start;
    uint64_t shortness = (uint32_t)~match->length;
    match->b = start << 24 | shortness >> 8;
    match->a = shortness << 56 | match->a << 1 | b.reverse;
    return true;
}

static uint64_t cell_of(uint64_t a, unsigned size)
{
    return (a >> size) * SIZES + size;
}

static bool is_covered(Sweep *sweep, Match inner, uint64_t cell)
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

/* Leaves a nested match with no length. */
static bool keep_outermost(void *context, Match *match, Error *error)
{
    Sweep *sweep = context;
    const Pair *pair = sweep->pair;
    Match box = {match->b >> 24, (match->a & low_bits(56)) >> 2, match->length, 0};
    uint64_t a_span = (uint64_t)box.length * pair->a.unit,
             b_span = (uint64_t)box.length * pair->b.unit;
    unsigned own_size = bit_width(a_span);
    sweep->open.now = box.b;
    for (unsigned size = own_size; size < SIZES; size++)
        if (sweep->size_expires[size] > box.b &&
            (is_covered(sweep, box, cell_of(box.a, size)) ||
             is_covered(sweep, box, cell_of(box.a, size) - SIZES))) {
            match->length = 0;
            return true;
        }
    Locus b = {sequence_record_at(pair->b.sequence, box.b), match->a & 1, 0, b_span};
    b.start = box.b - sequence_record(pair->b.sequence, b.record)->start;
    match->a = (match->a & low_bits(56)) >> 1;
    match->b = pair_key_of(pair, b);
    GridItem item = {.cell = cell_of(box.a, own_size), .expires = box.b + b_span, .match = box};
    sweep->size_expires[own_size] = larger(sweep->size_expires[own_size], item.expires);
    return grid_add(&sweep->open, item, error);
}

bool nested_exclude(Store **store, const Pair *pair, Error *error)
{
    Sweep sweep = {.pair = pair};
    Store *swept = store_rewrite(*store, to_sweep_order, &sweep, error);
    store_free(*store);
    *store = swept ? store_rewrite(swept, keep_outermost, &sweep, error) : NULL;
    store_free(swept);
    grid_free(&sweep.open);
    return *store;
}
