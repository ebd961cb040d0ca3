/* A hash table that is built once, in parallel, and then only read.
 *
 * An entry is one word: the high bits of a hash over a value. A bucket's entries lie together, and
 * a small filter for each bucket answers most lookups without touching them. */
#pragma once

#include "compare/runtime/arithmetic.h"
#include "compare/runtime/pages.h"
#include "compare/runtime/pool.h"

enum {
    SEED_BATCH = 8192 - 256, /* items listed at a time: a multiple of 64, as is every `from` */
    SEED_OVERREAD = 3,       /* entries that may be read at a time, past the end of a bucket */
    SEED_CROWD = 48,         /* a bucket with more entries than this is crowded */
    PATTERN_BITS = 8,
};

typedef struct {
    /* Writes the entries of items `from` to `to`, at most one each, and returns how many. */
    size_t (*list)(const void *context, uint64_t from, uint64_t to, uint64_t *entries);
    /* Called with the entries of each crowded bucket, which it may reorder. */
    void (*crowded)(void *context, uint64_t *entries, size_t count);
    void *context;
    uint64_t items, expected_entries;
    unsigned value_bits;
} SeedSource;

typedef struct {
    Pages memory;
    uint64_t *entries;
    uint32_t *starts, *filters; /* by bucket */
    uint32_t *patterns;         /* the bits that an entry sets in its filter, by part of its hash */
    unsigned shift;             /* from a hash to its bucket */
    uint64_t hash_mask;
} SeedTable;

bool seed_table_build(SeedTable *table, const SeedSource *source, Pool *pool, Error *error);

/* `hash` must be within the hash mask, here and below. */
static inline uint32_t seed_filter_bits(const SeedTable *table, uint64_t hash)
{
    return table->patterns[hash >> (table->shift - PATTERN_BITS) & low_bits(PATTERN_BITS)];
}

ALWAYS_INLINE void seed_table_prefetch(const SeedTable *table, uint64_t hash)
{
    __builtin_prefetch(&table->filters[hash >> table->shift]);
}

/* Lists the indexes of the hashes that the table may hold, and starts loading where their buckets
 * lie. Returns how many there are. */
ALWAYS_INLINE size_t seed_table_select(const SeedTable *table, const uint64_t *hashes, size_t count,
                                       uint16_t *selected)
{
    uint16_t *next = selected;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t passed = 0;
#pragma GCC unroll 4
        for (size_t i = smaller(count - first, 64); i-- > 0;) {
            uint64_t hash = hashes[first + i];
            uint32_t filter = table->filters[hash >> (table->shift - PATTERN_BITS) >> PATTERN_BITS];
            passed = 2 * passed + !(seed_filter_bits(table, hash) & ~filter);
        }
        for (; passed; passed &= passed - 1) {
            size_t i = first + (size_t)__builtin_ctzll(passed);
            __builtin_prefetch(&table->starts[hashes[i] >> table->shift]);
            *next++ = (uint16_t)i;
        }
    }
    return (size_t)(next - selected);
}

typedef struct {
    uint32_t from, to;
} Bucket;

static inline Bucket seed_table_bucket(const SeedTable *table, uint64_t hash)
{
    const uint32_t *start = &table->starts[hash >> table->shift];
    return (Bucket){start[0], start[1]};
}

/* Starts loading a bucket's entries, or the first of a crowded one's. */
ALWAYS_INLINE void seed_table_prefetch_bucket(const SeedTable *table, Bucket bucket)
{
    const uint64_t *first = table->entries + bucket.from;
    const uint64_t *last = first + smaller(bucket.to - bucket.from, SEED_CROWD);
    __builtin_prefetch(first);
    __builtin_prefetch(last);
    for (first += 8; first < last; first += 8)
        __builtin_prefetch(first);
}

static inline bool bucket_is_crowded(Bucket bucket)
{
    return bucket.to - bucket.from > SEED_CROWD;
}
