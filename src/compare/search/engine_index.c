/* Looks up sampled seeds of y in the index of x's. */
#include "compare/search/crowd_scan.h"
#include "compare/search/extend.h"
#include "compare/search/seed_index.h"

enum { BATCH = 256, PROBE_BATCH = 96, HIT_BATCH = 512 };

static bool prepare(MatchSearch *search, Pool *pool, Error *error)
{
    SeedPlan plan = seed_plan_choose(&search->x, &search->y, search->query->min_length);
    return seed_index_build(search, plan, pool, error);
}

/* The scan goes in stages: hash, filter, find the bucket, list its hits, extend. Each is a short
 * loop over a batch that prefetches for the next, so that cache misses overlap. */

typedef struct {
    uint64_t hash;
    uint64_t place; /* as in a Seed */
    Bucket bucket;
} Probe;

typedef struct {
    const SeedIndex *index;
    const Finder *finder;
    Tile tile;
    CrowdRows crowd_rows;
    Probe probes[PROBE_BATCH + BATCH]; /* that have passed the filter */
    size_t probe_count;
} Scan;

static inline Seed *list_hits(const SeedTable *table, Probe probe, Seed *hits)
{
    const uint64_t *entries = table->entries + probe.bucket.from;
    uint64_t size = probe.bucket.to - probe.bucket.from;
    /* A fixed count spares most buckets a mispredicted branch. */
    for (uint64_t first = 0; first < size; first += SEED_OVERREAD) {
        uint64_t columns[SEED_OVERREAD];
#pragma GCC unroll 8
        for (unsigned i = 0; i < SEED_OVERREAD; i++)
            columns[i] = entries[first + i] ^ probe.hash;
#pragma GCC unroll 8
        for (unsigned i = 0; i < SEED_OVERREAD; i++) {
            *hits = (Seed){columns[i], probe.place};
            hits += (columns[i] <= ~table->hash_mask) & (first + i < size);
        }
    }
    return hits;
}

static void follow_probes(Scan *scan)
{
    const SeedTable table = scan->index->table;
    const Packed y = scan->index->search->y;
    Probe *end = scan->probes + scan->probe_count;
    for (Probe *probe = scan->probes; probe < end; probe++) {
        probe->bucket = seed_table_bucket(&table, probe->hash);
        seed_table_prefetch_bucket(&table, probe->bucket);
        __builtin_prefetch((const char *)y.unknown.start + seed_row(probe->place) * y.bits / 8);
    }
    Seed hits[HIT_BATCH + SEED_CROWD + SEED_OVERREAD], *next = hits;
    for (const Probe *probe = scan->probes; probe < end; probe++) {
        if (bucket_is_crowded(probe->bucket))
            crowd_add_rows(&scan->index->crowd, scan->finder, scan->tile, &scan->crowd_rows,
                           minus(seed_row(probe->place), seed_farthest(probe->place)),
                           seed_row(probe->place) - seed_nearest(probe->place) + 1);
        else
            next = list_hits(&table, *probe, next);
        if (next >= hits + HIT_BATCH) {
            extend_seeds(scan->finder, hits, (size_t)(next - hits));
            next = hits;
        }
    }
    extend_seeds(scan->finder, hits, (size_t)(next - hits));
    scan->probe_count = 0;
}

static void scan_steps(Scan *scan, uint64_t from, size_t count)
{
    const SeedIndex *index = scan->index;
    const Packed y = index->search->y;
    const SeedTable table = index->table;
    const SeedMasks masks = index->masks;
    uint64_t step = index->plan.y_step, hashes[BATCH];
    uint64_t place = seed_place(from, 0, index->search->stride - 1);
    for (size_t i = 0, bit = from * y.bits; i < count; i++, bit += step * y.bits) {
        hashes[i] = seed_hash(&y, bit, masks) & table.hash_mask;
        seed_table_prefetch(&table, hashes[i]);
    }
    Probe *next = scan->probes + scan->probe_count;
    for (size_t group = 0; group < count; group += 64)
        for (uint64_t bits = seed_table_filter(&table, hashes + group, count - group); bits;
             bits &= bits - 1, next++) {
            size_t i = group + (size_t)__builtin_ctzll(bits);
            seed_table_prefetch_start(&table, next->hash = hashes[i]);
            next->place = place + seed_place(i * step, 0, 0);
        }
    if ((scan->probe_count = (size_t)(next - scan->probes)) >= PROBE_BATCH)
        follow_probes(scan);
}

/* Anchors `first` to `first + count` of the windows that start at row `from`. */
static void scan_anchors(Scan *scan, uint64_t from, const Anchors *anchors, size_t first,
                         size_t count)
{
    const Packed y = scan->index->search->y;
    const SeedTable table = scan->index->table;
    const SeedMasks masks = scan->index->masks;
    const uint16_t *positions = anchors->positions + first,
                   *last_windows = anchors->last_windows + first;
    uint64_t hashes[BATCH];
    for (size_t i = 0; i < count; i++) {
        uint64_t row = from + positions[i];
        hashes[i] = seed_hash(&y, row * BASE_BITS, masks) & table.hash_mask;
        seed_table_prefetch(&table, hashes[i]);
    }
    Probe *next = scan->probes + scan->probe_count;
    for (size_t group = 0; group < count; group += 64)
        for (uint64_t bits = seed_table_filter(&table, hashes + group, count - group); bits;
             bits &= bits - 1, next++) {
            size_t i = group + (size_t)__builtin_ctzll(bits);
            seed_table_prefetch_start(&table, next->hash = hashes[i]);
            uint64_t offset = positions[i];
            uint64_t first_window = first + i ? (last_windows + i)[-1] + 1U : 0;
            next->place =
                seed_place(from + offset, offset - last_windows[i], offset - first_window);
        }
    if ((scan->probe_count = (size_t)(next - scan->probes)) >= PROBE_BATCH)
        follow_probes(scan);
}

static void scan_tile(const Finder *finder, Tile tile)
{
    const SeedIndex *index = finder->search->state;
    Scan scan;
    scan.index = index;
    scan.finder = finder;
    scan.tile = tile;
    scan.probe_count = scan.crowd_rows.count = scan.crowd_rows.next = 0;
    uint64_t step = index->plan.y_step;
    if (index->plan.window)
        for (uint64_t row = tile.y_from; row < tile.y_to; row += ANCHOR_BATCH) {
            Anchors anchors;
            size_t count =
                seed_index_anchors(index, &index->search->y, row,
                                   smaller(tile.y_to, row + ANCHOR_BATCH), true, &anchors);
            for (size_t first = 0; first < count; first += BATCH)
                scan_anchors(&scan, row, &anchors, first, smaller(BATCH, count - first));
        }
    else
        for (uint64_t row = round_up(tile.y_from, step); row < tile.y_to; row += BATCH * step)
            scan_steps(&scan, row, smaller(BATCH, divide_up(tile.y_to - row, step)));
    follow_probes(&scan);
    crowd_flush(&index->crowd, finder, tile, &scan.crowd_rows);
}

const Engine engine_index = {prepare, scan_tile, seed_index_free};
