/* A hash table that is built once, in parallel, and then only read.
 *
 * An entry is one word: the high bits of a hash over a value. A bucket's entries lie together, and
 * a small filter for each bucket answers most lookups without touching them. */
#pragma once

#include "compare/runtime/arithmetic.h"
#include "compare/runtime/pages.h"
#include "compare/runtime/pool.h"

enum {
    SEED_BATCH = 2048,
    SEED_OVERREAD = 3, /* entries that may be read at a time, past the end of a bucket */
    SEED_CROWD = 48,   /* a bucket with more entries than this is crowded */
};

typedef struct {
    /* Writes the entries of items `from` to `to`, at most one each, and returns how many. */
    size_t (*list)(const void *context, uint64_t from, uint64_t to, uint64_t *entries);
    /* Is shown each crowded bucket, and may reorder it. */
    void (*crowded)(void *context, uint64_t *entries, size_t count);
    void *context;
    uint64_t items;
    unsigned value_bits;
} SeedSource;

typedef struct {
    Pages memory;
    uint64_t *entries;
    uint32_t *starts, *filters; /* by bucket */
    unsigned shift;             /* from a hash to its bucket */
    uint64_t hash_mask;
} SeedTable;

bool seed_table_build(SeedTable *table, const SeedSource *source, Pool *pool, Error *error);

/* `hash` must be within the hash mask, here and below. */
static inline uint32_t seed_filter_bits(uint64_t hash, unsigned shift)
{
    uint64_t next = hash >> (shift - 10);
    return UINT32_C(1) << (next >> 5 & 31) | UINT32_C(1) << (next & 31);
}

static inline bool seed_table_may_hold(const SeedTable *table, uint64_t hash)
{
    uint64_t next = hash >> (table->shift - 10);
    uint32_t filter = table->filters[next >> 10];
    return filter >> (next >> 5 & 31) & filter >> (next & 31) & 1;
}

typedef struct {
    uint32_t from, to;
} Bucket;

static inline Bucket seed_table_bucket(const SeedTable *table, uint64_t hash)
{
    const uint32_t *start = &table->starts[hash >> table->shift];
    return (Bucket){start[0], start[1]};
}

static inline bool bucket_is_crowded(Bucket bucket)
{
    return bucket.to - bucket.from > SEED_CROWD;
}
