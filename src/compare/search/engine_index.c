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

/* The rows to look up: the anchors of the windows that start at `from`, or else steps from there.
 */
typedef struct {
    uint64_t from, step, stride;
    const Anchors *anchors;
} Sampling;

ALWAYS_INLINE uint64_t sample_row(Sampling sampling, size_t i)
{
    return sampling.from + (sampling.anchors ? sampling.anchors->positions[i] : i * sampling.step);
}

ALWAYS_INLINE uint64_t sample_place(Sampling sampling, size_t i)
{
    const Anchors *anchors = sampling.anchors;
    if (!anchors)
        return seed_place(sample_row(sampling, i), 0, sampling.stride - 1);
    uint64_t offset = anchors->positions[i],
             first_window = i ? anchors->last_windows[i - 1] + 1U : 0;
    return seed_place(sample_row(sampling, i), offset - anchors->last_windows[i],
                      offset - first_window);
}

/* Inlined, so that each kind of sampling gets a loop of its own. */
ALWAYS_INLINE void scan_samples(Scan *scan, Sampling sampling, size_t total)
{
    const Packed y = scan->index->search->y;
    const SeedTable table = scan->index->table;
    const SeedMasks masks = scan->index->masks;
    unsigned bits = sampling.anchors ? BASE_BITS : y.bits;
    for (size_t first = 0; first < total; first += BATCH) {
        uint64_t hashes[BATCH];
        uint16_t passed[BATCH];
        size_t count = smaller(BATCH, total - first);
        for (size_t i = 0; i < count; i++) {
            hashes[i] =
                seed_hash(&y, sample_row(sampling, first + i) * bits, masks) & table.hash_mask;
            seed_table_prefetch(&table, hashes[i]);
        }
        count = seed_table_select(&table, hashes, count, passed);
        Probe *probes = scan->probes + scan->probe_count;
        for (size_t i = 0; i < count; i++) {
            probes[i].hash = hashes[passed[i]];
            probes[i].place = sample_place(sampling, first + passed[i]);
        }
        if ((scan->probe_count += count) >= PROBE_BATCH)
            follow_probes(scan);
    }
}

__attribute__((noinline)) static void scan_steps(Scan *scan, Tile tile)
{
    uint64_t step = scan->index->plan.y_step, from = round_up(tile.y_from, step);
    scan_samples(scan, (Sampling){from, step, scan->index->search->stride, NULL},
                 divide_up(minus(tile.y_to, from), step));
}

__attribute__((noinline)) static void scan_anchors(Scan *scan, Tile tile)
{
    for (uint64_t row = tile.y_from; row < tile.y_to; row += ANCHOR_BATCH) {
        Anchors anchors;
        size_t count = seed_index_anchors(scan->index, &scan->index->search->y, row,
                                          smaller(tile.y_to, row + ANCHOR_BATCH), true, &anchors);
        scan_samples(scan, (Sampling){.from = row, .anchors = &anchors}, count);
    }
}

static void scan_tile(const Finder *finder, Tile tile)
{
    const SeedIndex *index = finder->search->state;
    Scan scan;
    scan.index = index;
    scan.finder = finder;
    scan.tile = tile;
    scan.probe_count = scan.crowd_rows.count = scan.crowd_rows.next = 0;
    if (index->plan.window)
        scan_anchors(&scan, tile);
    else
        scan_steps(&scan, tile);
    follow_probes(&scan);
    crowd_flush(&index->crowd, finder, tile, &scan.crowd_rows);
}

const Engine engine_index = {prepare, scan_tile, seed_index_free};
