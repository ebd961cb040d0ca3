/* A counting sort in two rounds: into parts that fit the cache, then each part into its buckets. */
#include "compare/search/seed_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { PART_ENTRY_BITS = 14, PART_BITS_LIMIT = 11, SLICE_ENTRIES = 1 << 16, SLICE_LIMIT = 512 };
enum { SMALL_TABLE = 100000 };

typedef struct {
    SeedTable *table;
    const SeedSource *source;
    Pool *pool;
    unsigned part_bits;
    uint64_t slices, slice_items;
    uint64_t *places; /* by slice and part: first a count, then where its next entry goes */
    Pages *copies;    /* by worker */
    bool counting;
} Building;

static bool spread_slice(void *context, uint64_t slice, unsigned worker, Error *error)
{
    (void)worker, (void)error;
    const Building *building = context;
    const SeedSource *source = building->source;
    uint64_t *shared = building->places + (slice << building->part_bits);
    uint64_t *entries = building->table->entries;
    uint64_t places[1 << PART_BITS_LIMIT], batch[SEED_BATCH];
    memcpy(places, shared, sizeof *places << building->part_bits);
    unsigned shift = 64 - building->part_bits;
    uint64_t end = smaller(source->items, (slice + 1) * building->slice_items);
    for (uint64_t from = slice * building->slice_items; from < end; from += SEED_BATCH) {
        size_t count = source->list(source->context, from, smaller(end, from + SEED_BATCH), batch);
        if (building->counting)
            for (size_t i = 0; i < count; i++)
                places[batch[i] >> shift]++;
        else
            for (size_t i = 0; i < count; i++)
                entries[places[batch[i] >> shift]++] = batch[i];
    }
    memcpy(shared, places, sizeof *places << building->part_bits);
    pool_report(building->pool, slice + (building->counting ? 0 : building->slices),
                3 * building->slices);
    return true;
}

static bool sort_part(void *context, uint64_t part, unsigned worker, Error *error)
{
    const Building *building = context;
    const SeedTable table = *building->table;
    const uint64_t *ends = building->places + ((building->slices - 1) << building->part_bits);
    uint32_t from = part ? (uint32_t)ends[part - 1] : 0, count = (uint32_t)ends[part] - from;
    if (!pages_reserve(&building->copies[worker], count * sizeof *table.entries, error))
        return false;
    uint64_t *copy = building->copies[worker].start;
    uint64_t buckets = UINT64_C(1) << (64 - table.shift - building->part_bits);
    uint32_t *starts = table.starts + part * buckets, end = from, fullest = 0;
    /* They are zero already, but this is the quickest way to bring them into the cache. */
    memset(starts, 0, buckets * sizeof *starts);
    memset(table.filters + part * buckets, 0, buckets * sizeof *table.filters);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t entry = copy[i] = table.entries[from + i];
        table.starts[entry >> table.shift]++;
        table.filters[entry >> table.shift] |= seed_filter_bits(&table, entry & table.hash_mask);
    }
    for (uint64_t i = 0; i < buckets; i++) {
        fullest = starts[i] > fullest ? starts[i] : fullest;
        starts[i] = end += starts[i];
    }
    for (uint32_t i = count; i-- > 0;)
        table.entries[--table.starts[copy[i] >> table.shift]] = copy[i];
    for (uint64_t i = buckets; fullest > SEED_CROWD && i-- > 0; end = starts[i])
        if (bucket_is_crowded((Bucket){starts[i], end}))
            building->source->crowded(building->source->context, table.entries + starts[i],
                                      end - starts[i]);
    pool_report(building->pool, part + (2U << building->part_bits), 3U << building->part_bits);
    return true;
}

/* Each pattern has three bits set. Rotating eight shapes makes 256 different ones. */
static void fill_patterns(uint32_t *patterns)
{
    for (unsigned i = 0; i < 1U << PATTERN_BITS; i++) {
        static const uint32_t shapes[] = {0x83,    0x1005, 0x4009, 0x211,
                                          0x40101, 0x2401, 0x8021, 0x20041};
        uint64_t turned = (uint64_t)shapes[i / 32] << i % 32;
        patterns[i] = (uint32_t)(turned | turned >> 32);
    }
}

/* Turns the counts into places, and makes room for the table. */
static bool lay_out(Building *building, Error *error)
{
    uint64_t total = 0;
    for (uint64_t part = 0; part < UINT64_C(1) << building->part_bits; part++)
        for (uint64_t slice = 0; slice < building->slices; slice++) {
            uint64_t *place = &building->places[(slice << building->part_bits) + part];
            total += *place;
            *place = total - *place;
        }
    if (total > UINT32_MAX)
        return error_set(error, "the index would hold over 4 billion seeds: raise -l");
    SeedTable *table = building->table;
    /* A small table gets more buckets for its entries: that is faster, and costs little memory. */
    uint64_t least_buckets = larger(total / 3, smaller(total * 2 / 3, SMALL_TABLE));
    unsigned bucket_bits = (unsigned)larger(building->part_bits, bit_width(least_buckets));
    bucket_bits = (unsigned)smaller(bucket_bits, 64 - building->source->value_bits);
    size_t buckets = (size_t)1 << bucket_bits;
    size_t size = (total + SEED_OVERREAD) * sizeof *table->entries +
                  (2 * buckets + 1 + (1 << PATTERN_BITS)) * sizeof *table->starts;
    if (!pages_reserve(&table->memory, size, error) ||
        !pages_populate(&table->memory, building->pool, error))
        return false;
    table->shift = 64 - bucket_bits;
    table->entries = table->memory.start;
    table->filters = (uint32_t *)(table->entries + total + SEED_OVERREAD);
    table->starts = table->filters + buckets;
    table->starts[buckets] = (uint32_t)total;
    table->patterns = table->starts + buckets + 1;
    fill_patterns(table->patterns);
    building->counting = false;
    return true;
}

bool seed_table_build(SeedTable *table, const SeedSource *source, Pool *pool, Error *error)
{
    *table = (SeedTable){.hash_mask = ~low_bits(source->value_bits)};
    Building building = {.table = table, .source = source, .pool = pool, .counting = true};
    building.part_bits = (unsigned)smaller(
        PART_BITS_LIMIT, larger(1, bit_width(source->expected_entries >> PART_ENTRY_BITS)));
    building.slices = smaller(SLICE_LIMIT, source->expected_entries / SLICE_ENTRIES + 1);
    building.slice_items = round_up(divide_up(source->items, building.slices), 64);
    building.places = must_calloc(building.slices << building.part_bits, sizeof *building.places);
    building.copies = must_calloc(pool_size(pool), sizeof *building.copies);
    bool good = pool_run(pool, building.slices, spread_slice, &building, error) &&
                lay_out(&building, error) &&
                pool_run(pool, building.slices, spread_slice, &building, error) &&
                pool_run_on(pool, (unsigned)building.slices, UINT64_C(1) << building.part_bits,
                            sort_part, &building, error);
    for (unsigned i = 0; i < pool_size(pool); i++)
        pages_free(&building.copies[i]);
    free(building.copies);
    free(building.places);
    return good;
}
