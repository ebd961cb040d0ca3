#include "compare/search/seed_index.h"

#include <stdlib.h>

#include "base/memory.h"

enum { TILE_PROBES = 32768 };
_Static_assert(SEED_BATCH + 64 <= ANCHOR_BATCH, "list_anchors starts a word early");

/* Of a seed longer than a word, only the first word is checked: extension checks all. */
static inline bool seed_is_known(const Packed *text, uint64_t bit, SeedMasks masks)
{
    return !(bits_from(&text->unknown, bit) & masks.first);
}

/* Items are steps. */
static size_t list_steps(const void *context, uint64_t from, uint64_t to, uint64_t *entries)
{
    const SeedIndex *index = context;
    const Packed x = index->search->x;
    const SeedMasks masks = index->masks;
    uint64_t step = index->plan.x_step, hash_mask = index->table.hash_mask;
    size_t count = 0;
    for (uint64_t column = from * step; column < to * step; column += step)
        if (__builtin_expect(seed_is_known(&x, column * x.bits, masks), 1))
            entries[count++] = (seed_hash(&x, column * x.bits, masks) & hash_mask) | column;
    return count;
}

size_t seed_index_anchors(const SeedIndex *index, const Packed *text, uint64_t from, uint64_t to,
                          bool with_last, Anchors *anchors)
{
    return index->search->query->kernels->find_anchors(
        (const uint8_t *)text->codes.start + from / 4, divide_up(to - from, 64), index->plan.window,
        with_last, anchors);
}

/* Items are columns. An anchor may have been chosen by a window that starts before `from`. */
static size_t list_anchors(const void *context, uint64_t from, uint64_t to, uint64_t *entries)
{
    const SeedIndex *index = context;
    const Packed x = index->search->x;
    const SeedMasks masks = index->masks;
    uint64_t first = minus(from, 64), hash_mask = index->table.hash_mask;
    Anchors anchors;
    const uint16_t *offset = anchors.positions;
    const uint16_t *end = offset + seed_index_anchors(index, &x, first, to, false, &anchors);
    while (offset < end && first + *offset < from)
        offset++;
    while (offset < end && first + end[-1] >= to)
        end--;
    size_t count = 0;
    for (; offset < end; offset++) {
        uint64_t column = first + *offset;
        if (__builtin_expect(seed_is_known(&x, column * BASE_BITS, masks), 1))
            entries[count++] = (seed_hash(&x, column * BASE_BITS, masks) & hash_mask) | column;
    }
    return count;
}

static void mark_crowded(void *context, uint64_t *entries, size_t count)
{
    SeedIndex *index = context;
    crowd_mark(&index->crowd, entries, count);
}

bool seed_index_build(MatchSearch *search, SeedPlan plan, Pool *pool, Error *error)
{
    SeedIndex *index = search->state = must_calloc(1, sizeof *index);
    index->search = search;
    index->plan = plan;
    unsigned seed_bits = plan.length * search->x.bits;
    index->masks = (SeedMasks){low_bits((unsigned)smaller(seed_bits, PACKED_WORD_BITS)),
                               low_bits((unsigned)minus(seed_bits, PACKED_WORD_BITS))};
    search->stride = seed_plan_stride(plan);
    search->seed_length = plan.length;
    search->tile_width = search->x.length;
    unsigned spacing = plan.window / 2 + 1;
    search->tile_height = TILE_PROBES * plan.y_step * spacing;
    uint64_t items = divide_up(search->x.length, plan.x_step);
    SeedSource source = {.list = plan.window ? list_anchors : list_steps,
                         .crowded = mark_crowded,
                         .context = index,
                         .items = items,
                         .expected_entries = items / spacing,
                         .value_bits = bit_width(search->x.length)};
    return crowd_init(&index->crowd, search, plan, error) &&
           seed_table_build(&index->table, &source, pool, error) &&
           crowd_build(&index->crowd, pool, error);
}

void seed_index_free(void *state)
{
    SeedIndex *index = state;
    pages_free(&index->table.memory);
    crowd_free(&index->crowd);
    free(index);
}
