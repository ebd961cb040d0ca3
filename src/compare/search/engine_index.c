/* Looks up sampled seeds of the larger input in a hash table of the smaller one's. */
#include <stdlib.h>

#include "base/memory.h"
#include "compare/search/crowd.h"
#include "compare/search/extend.h"

enum { TILE_PROBES = 32768, BATCH = 192 };

typedef struct {
    const Search *search;
    SeedPlan plan;
    uint64_t seed_mask;
    SeedTable table; /* the values are columns */
    Crowd crowd;
} Index;

static size_t list_seeds(const void *context, uint64_t from, uint64_t to, uint64_t *entries)
{
    const Index *index = context;
    const Packed x = index->search->x;
    uint64_t step = index->plan.x_step, seed_mask = index->seed_mask;
    uint64_t hash_mask = index->table.hash_mask;
    size_t count = 0;
    for (uint64_t column = from * step; column < to * step; column += step) {
        uint64_t bit = column * x.bits;
        if (__builtin_expect(bits_from(&x.unknown, bit) & seed_mask, 0))
            continue;
        entries[count++] =
            ((bits_from(&x.codes, bit) & seed_mask) * HASH_FACTOR & hash_mask) | column;
    }
    return count;
}

static void mark_crowded(void *context, uint64_t *entries, size_t count)
{
    Index *index = context;
    for (size_t i = 0; i < count; i++)
        crowd_mark(&index->crowd, entries[i] & ~index->table.hash_mask);
}

static bool prepare(Search *search, Pool *pool, Error *error)
{
    Index *index = search->state = must_calloc(1, sizeof *index);
    SeedPlan plan = seed_plan_choose(&search->x, &search->y, search->query->min_length);
    index->search = search;
    index->plan = plan;
    index->seed_mask = low_bits(plan.length * search->x.bits);
    search->stride = plan.x_step * plan.y_step;
    search->tile_width = search->x.length;
    search->tile_height = TILE_PROBES * plan.y_step;
    SeedSource source = {list_seeds, mark_crowded, index, divide_up(search->x.length, plan.x_step),
                         bit_width(search->x.length)};
    return crowd_init(&index->crowd, search, plan, error) &&
           seed_table_build(&index->table, &source, pool, error) &&
           crowd_build(&index->crowd, pool, error);
}

/* The scan goes in stages, each a short loop over a batch, so that its cache misses overlap. No
 * store's address waits for such a miss: where speculative store bypass is off, as in many virtual
 * machines, that would stall every later load. */

typedef struct {
    uint64_t row, hash;
    Bucket bucket;
} Probe;

static inline size_t filter_rows(const Index *index, uint64_t from, uint64_t count, Probe *probes)
{
    const Packed y = index->search->y;
    const SeedTable table = index->table;
    uint64_t step = index->plan.y_step, seed_mask = index->seed_mask;
    uint64_t hashes[BATCH], passed[BATCH / 64];
    for (size_t i = 0, bit = from * y.bits; i < count; i++, bit += step * y.bits) {
        hashes[i] = (bits_from(&y.codes, bit) & seed_mask) * HASH_FACTOR & table.hash_mask;
        __builtin_prefetch(&table.filters[hashes[i] >> table.shift]);
    }
    for (size_t first = 0; first < count; first += 64) {
        uint64_t word = 0;
        for (size_t i = smaller(count, first + 64); i-- > first;)
            word = 2 * word + seed_table_may_hold(&table, hashes[i]);
        passed[first / 64] = word;
    }
    Probe *next = probes;
    for (size_t first = 0; first < count; first += 64)
        for (uint64_t word = passed[first / 64]; word; word &= word - 1) {
            size_t i = first + (size_t)__builtin_ctzll(word);
            uint64_t row = from + i * step;
            if (!(bits_from(&y.unknown, row * y.bits) & seed_mask))
                *next++ = (Probe){row, hashes[i], seed_table_bucket(&table, hashes[i])};
        }
    for (const Probe *probe = probes; probe < next; probe++)
        __builtin_prefetch(&table.entries[probe->bucket.from]);
    return (size_t)(next - probes);
}

static inline Seed *list_hits(const Index *index, Probe probe, Seed *hits)
{
    const uint64_t *entries = index->table.entries + probe.bucket.from;
    uint64_t hash_mask = index->table.hash_mask, size = probe.bucket.to - probe.bucket.from;
    /* A fixed count spares most buckets a mispredicted branch. */
    for (uint64_t first = 0; first < size; first += SEED_OVERREAD) {
        uint64_t columns[SEED_OVERREAD];
#pragma GCC unroll 8
        for (unsigned i = 0; i < SEED_OVERREAD; i++)
            columns[i] = entries[first + i] ^ probe.hash;
#pragma GCC unroll 8
        for (unsigned i = 0; i < SEED_OVERREAD; i++) {
            *hits = (Seed){columns[i], probe.row};
            hits += (columns[i] <= ~hash_mask) & (first + i < size);
        }
    }
    return hits;
}

static void scan(const Finder *finder, Tile tile)
{
    const Index *index = finder->search->state;
    uint64_t step = index->plan.y_step;
    Window window = {0};
    Probe probes[BATCH];
    Seed hits[BATCH + SEED_CROWD + SEED_OVERREAD], *next = hits;
    for (uint64_t row = round_up(tile.y_from, step); row < tile.y_to; row += BATCH * step) {
        size_t count =
            filter_rows(index, row, smaller(BATCH, divide_up(tile.y_to - row, step)), probes);
        for (const Probe *probe = probes; probe < probes + count; probe++) {
            if (bucket_is_crowded(probe->bucket))
                crowd_scan(&index->crowd, finder, tile, probe->row, &window);
            else
                next = list_hits(index, *probe, next);
            if (next >= hits + BATCH) {
                extend_seeds(finder, hits, (size_t)(next - hits));
                next = hits;
            }
        }
    }
    extend_seeds(finder, hits, (size_t)(next - hits));
}

static void release(void *state)
{
    Index *index = state;
    pages_free(&index->table.memory);
    crowd_free(&index->crowd);
    free(index);
}

const Engine engine_index = {prepare, scan, release};
