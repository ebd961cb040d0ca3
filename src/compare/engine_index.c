/* Looks up sampled seeds of the larger input in a hash table of the smaller one's. */
#include <stdlib.h>

#include "base/memory.h"
#include "compare/crowd.h"
#include "compare/extend.h"

enum { TILE_PROBES = 16384, BATCH = 512 };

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
        entries[count] =
            ((bits_from(&x.codes, bit) & seed_mask) * HASH_FACTOR & hash_mask) | column;
        count += !(bits_from(&x.unknown, bit) & seed_mask);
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

typedef struct {
    uint64_t row, hash;
    Bucket bucket;
} Probe;

/* Each stage is a loop of its own with no branch, so that its cache misses overlap. */
static size_t filter_rows(const Index *index, uint64_t from, uint64_t to, Probe *probes)
{
    const Packed y = index->search->y;
    const SeedTable table = index->table;
    uint64_t step = index->plan.y_step, seed_mask = index->seed_mask;
    size_t passed = 0, count = 0;
    for (uint64_t row = from; row < to; row += step) {
        uint64_t hash =
            (bits_from(&y.codes, row * y.bits) & seed_mask) * HASH_FACTOR & table.hash_mask;
        probes[passed].row = row;
        probes[passed].hash = hash;
        passed += seed_table_may_hold(&table, hash);
    }
    for (size_t i = 0; i < passed; i++) {
        Probe probe = {probes[i].row, probes[i].hash, seed_table_bucket(&table, probes[i].hash)};
        __builtin_prefetch(&table.entries[probe.bucket.from]);
        probes[count] = probe;
        count += !(bits_from(&y.unknown, probe.row * y.bits) & seed_mask);
    }
    return count;
}

typedef struct {
    uint64_t column, row;
} Hit;

static void extend_hits(const Finder *finder, const Hit *hits, size_t count)
{
    const Packed *x = &finder->search->x;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch((const char *)x->codes.start + hits[i].column * x->bits / 8);
        __builtin_prefetch((const char *)x->unknown.start + hits[i].column * x->bits / 8);
    }
    for (size_t i = 0; i < count; i++)
        extend_seed(finder, hits[i].column, hits[i].row);
}

static void scan(const Finder *finder, Tile tile)
{
    const Index *index = finder->search->state;
    const uint64_t *entries = index->table.entries;
    uint64_t step = index->plan.y_step, hash_mask = index->table.hash_mask;
    Window window = {0};
    Probe probes[BATCH];
    Hit hits[BATCH + SEED_CROWD];
    size_t hit_count = 0;
    for (uint64_t row = round_up(tile.y_from, step); row < tile.y_to; row += BATCH * step) {
        size_t count = filter_rows(index, row, smaller(tile.y_to, row + BATCH * step), probes);
        for (const Probe *probe = probes; probe < probes + count; probe++) {
            if (bucket_is_crowded(probe->bucket)) {
                crowd_scan(&index->crowd, finder, tile, probe->row, &window);
                continue;
            }
            for (uint32_t i = probe->bucket.from; i < probe->bucket.to; i++) {
                hits[hit_count] = (Hit){entries[i] & ~hash_mask, probe->row};
                hit_count += (entries[i] & hash_mask) == probe->hash;
            }
            if (hit_count >= BATCH) {
                extend_hits(finder, hits, hit_count);
                hit_count = 0;
            }
        }
    }
    extend_hits(finder, hits, hit_count);
}

static void release(void *state)
{
    Index *index = state;
    pages_free(&index->table.memory);
    crowd_free(&index->crowd);
    free(index);
}

const Engine engine_index = {prepare, scan, release};
