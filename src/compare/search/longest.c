/* A crowded bucket of the table is sorted by the bases that follow each position. The longest
 * matches of a position of B then lie next to the place where it would be inserted. */
#include "compare/search/longest.h"

#include <stdlib.h>

#include "base/memory.h"
#include "compare/search/tandem.h"

enum {
    WORD_BASES = PACKED_WORD_BITS / BASE_BITS,
    DEEP = 8 * WORD_BASES, /* from here on, positions are compared in full, jumping over repeats */
    FEW =
        8, /* so few that are alike to that depth stay unsorted: they may be alike for megabases */
    TASK_ROWS = 1 << 16,
    TASKS_PER_THREAD = 16, /* at most, since each may have to measure the same long match */
    BATCH = 64,
    SEED_LIMIT = 64,       /* bases */
    SAMPLES_PER_ROOT = 16, /* of the length: enough to meet some tens of matches at the threshold */
};

static bool hash_seed(const Packed *text, uint64_t position, uint64_t bits, uint64_t *hash)
{
    if (!packed_is_known(text, position * BASE_BITS, bits))
        return false;
    *hash = packed_hash(text, position * BASE_BITS, bits);
    return true;
}

static uint64_t seed_bits_for(uint32_t min_length)
{
    return BASE_BITS * smaller(min_length, SEED_LIMIT);
}

/* Sorted seeds from places spread over a text, as matches: b is the hash, a the symbol before. */
static Match *sample_seeds(const Packed *text, uint64_t bits, uint64_t step, size_t *count)
{
    size_t room = text->length / step + 1;
    Match *sorted = must_calloc(2 * room, sizeof *sorted), *seeds = sorted + room;
    *count = 0;
    for (uint64_t first = PACKED_MARGIN, hash; first + step + PACKED_MARGIN < text->length;
         first += step) {
        uint64_t mixed = (first + text->length) * HASH_FACTOR;
        uint64_t at = first + ((mixed ^ mixed >> 29) * HASH_FACTOR >> 32) % step;
        if (hash_seed(text, at, bits, &hash))
            seeds[(*count)++] = (Match){.b = hash, .a = packed_symbol(text, at - 1)};
    }
    match_sort(seeds, sorted, *count);
    return sorted;
}

/* Counts the seeds with one hash by the symbol before them, and returns the first of another. */
static const Match *count_group(const Match *seed, const Match *end, uint64_t hash,
                                double counts[4])
{
    for (; seed < end && seed->b <= hash; seed++)
        if (seed->b == hash)
            counts[seed->a % 4]++;
    return seed;
}

/* Equal seeds after unequal symbols start a maximal match. */
bool longest_is_faster(const Pair *pair, const Query *query)
{
    const Packed *texts[] = {pair->a.text, pair->b.text};
    Match *seeds[2];
    size_t counts[2];
    double weight = 1, matches = 0;
    for (int side = 0; side < 2; side++) {
        uint64_t step = 1 + (UINT64_C(1) << bit_width(texts[side]->length) / 2) / SAMPLES_PER_ROOT;
        seeds[side] =
            sample_seeds(texts[side], seed_bits_for(query->min_length), step, &counts[side]);
        weight *= (double)step;
    }
    const Match *a_end = seeds[0] + counts[0], *b_end = seeds[1] + counts[1];
    for (const Match *a = seeds[0], *b = seeds[1]; a < a_end;) {
        double in_a[4] = {0}, in_b[4] = {0};
        b = count_group(b, b_end, a->b, in_b);
        a = count_group(a, a_end, a->b, in_a);
        for (unsigned i = 0; i < 16; i++)
            matches += i / 4 == i % 4 ? 0 : weight * in_a[i / 4] * in_b[i % 4];
    }
    free(seeds[0]);
    free(seeds[1]);
    return matches > (double)smaller(texts[0]->length + texts[1]->length, query->match_limit) / 4;
}

/* A word of bases as a number that sorts as they do: the first base highest, and in the lowest byte
 * how many come before the first unknown one. */
static inline uint64_t key_at(const Packed *text, uint64_t position)
{
    uint64_t bit = position * BASE_BITS;
    unsigned known =
        (unsigned)__builtin_ctzll(bits_from(&text->unknown, bit) | UINT64_C(1) << PACKED_WORD_BITS);
    return packed_reverse_bases(bits_from(&text->codes, bit) & low_bits(known)) | known;
}

static inline bool key_is_whole(uint64_t key)
{
    return (key & 0xff) == PACKED_WORD_BITS;
}

static inline uint64_t key_of_entry(const LongestSearch *search, uint64_t entry, uint64_t depth)
{
    return key_at(search->pair->a.text, (entry & ~search->table.hash_mask) + depth);
}

static inline void swap(uint64_t *first, uint64_t *second)
{
    uint64_t kept = *first;
    *first = *second;
    *second = kept;
}

/* How x[i] and y[j] sort. `*common` is how many bases are known to be equal, and grows to all. */
static inline int compare_texts(const MatchSearch *texts, uint64_t i, uint64_t j, uint64_t *common)
{
    uint64_t quick = packed_common_after(&texts->x, i + *common, &texts->y, j + *common, DEEP);
    *common += quick < DEEP ? quick : tandem_common_after(texts, i + *common, j + *common);
    uint64_t x = key_at(&texts->x, i + *common), y = key_at(&texts->y, j + *common);
    return (x > y) - (x < y);
}

static int compare_entries(const void *first, const void *second, void *context)
{
    const LongestSearch *search = context;
    uint64_t mask = ~search->table.hash_mask;
    return compare_texts(&search->a_with_a, *(const uint64_t *)first & mask,
                         *(const uint64_t *)second & mask, &(uint64_t){DEEP});
}

/* Bentley and Sedgewick's three-way quicksort for strings. */
// NOLINTNEXTLINE(misc-no-recursion): only into the smaller two of three parts
static void sort_entries(const LongestSearch *search, uint64_t *entries, size_t count,
                         uint64_t depth)
{
    while (count > 1 && depth < DEEP) {
        uint64_t pivot = key_of_entry(search, entries[(count * HASH_FACTOR >> 32) % count], depth);
        size_t below = 0, above = count;
        for (size_t i = 0; i < above;) {
            uint64_t key = key_of_entry(search, entries[i], depth);
            if (key < pivot)
                swap(&entries[below++], &entries[i++]);
            else if (key > pivot)
                swap(&entries[--above], &entries[i]);
            else
                i++;
        }
        struct {
            uint64_t *entries, count, depth;
        } parts[] = {{entries, below, depth},
                     {entries + below, key_is_whole(pivot) ? above - below : 0, depth + WORD_BASES},
                     {entries + above, count - above, depth}};
        size_t largest = parts[1].count > parts[0].count;
        largest = parts[2].count > parts[largest].count ? 2 : largest;
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            if (i != largest)
                sort_entries(search, parts[i].entries, parts[i].count, parts[i].depth);
        entries = parts[largest].entries;
        count = parts[largest].count;
        depth = parts[largest].depth;
    }
    if (count > FEW)
        qsort_r(entries, count, sizeof *entries, compare_entries, (void *)search);
}

static void sort_bucket(void *context, uint64_t *entries, size_t count)
{
    sort_entries(context, entries, count, 0);
}

static size_t list_seeds(const void *context, uint64_t from, uint64_t to, uint64_t *entries)
{
    const LongestSearch *search = context;
    const Packed text = *search->pair->a.text;
    size_t count = 0;
    for (uint64_t at = from, hash; at < to; at++)
        if (hash_seed(&text, at, search->seed_bits, &hash))
            entries[count++] = (hash & search->table.hash_mask) | at;
    return count;
}

bool longest_prepare(LongestSearch *search, const Pair *pair, const Query *query, Store *store,
                     Pool *pool, Error *error)
{
    *search = (LongestSearch){pair, query->min_length, seed_bits_for(query->min_length),
                              .store = store, .pool = pool};
    uint64_t length = pair->a.text->length;
    SeedSource source = {list_seeds, sort_bucket, search, length, length, bit_width(length)};
    search->a_with_a = (MatchSearch){.x = *pair->a.text, .y = *pair->a.text};
    search->a_with_b = (MatchSearch){.x = *pair->a.text, .y = *pair->b.text};
    return store_expect(store, 0, query->match_limit, error) &&
           tandem_prepare(&search->a_with_a, error) && tandem_prepare(&search->a_with_b, error) &&
           seed_table_build(&search->table, &source, pool, error);
}

void longest_free(LongestSearch *search)
{
    pages_free(&search->table.memory);
    search_free(&search->a_with_a);
    search_free(&search->a_with_b);
}

/* The entries that can be the two longest matches of a row. */
static Bucket candidates_of(const LongestSearch *search, uint64_t row, uint64_t hash)
{
    const SeedTable *table = &search->table;
    Bucket bucket = seed_table_bucket(table, hash), range = bucket;
    if (!bucket_is_crowded(bucket))
        return bucket;
    /* What the row has in common with both ends of the range, it has with all of it. */
    uint64_t with_lower = 0, with_higher = 0;
    while (range.from < range.to) {
        uint32_t middle = range.from + (range.to - range.from) / 2;
        uint64_t column = table->entries[middle] & ~table->hash_mask;
        uint64_t common = smaller(smaller(with_lower, with_higher), DEEP);
        if (compare_texts(&search->a_with_b, column, row, &common) < 0)
            range.from = middle + 1, with_lower = common;
        else
            range.to = middle, with_higher = common;
    }
    uint64_t around = larger(with_lower, with_higher) < DEEP ? 2 : FEW;
    return (Bucket){(uint32_t)larger(bucket.from, minus(range.from, around)),
                    (uint32_t)smaller(bucket.to, range.from + around)};
}

/* Whether A holds the bases of B from a row up to and including `last`. */
static bool occurs_in_a(const LongestSearch *search, uint64_t row, uint64_t last)
{
    const SeedTable *table = &search->table;
    uint64_t hash;
    if (!hash_seed(search->pair->b.text, row, search->seed_bits, &hash))
        return false;
    Bucket bucket = candidates_of(search, row, hash &= table->hash_mask);
    for (uint32_t i = bucket.from; i < bucket.to; i++) {
        uint64_t column = table->entries[i] ^ hash;
        if (!(column & table->hash_mask) &&
            row + tandem_common_after(&search->a_with_b, column, row) > last)
            return true;
    }
    return false;
}

/* The next row whose match may end after `reach`. If a row's does, so do those of the rows after
 * it, so the steps can double and then halve. */
static uint64_t next_useful_row(const LongestSearch *search, uint64_t row, uint64_t reach)
{
    bool doubling = true;
    for (uint64_t step = 1; step; step = doubling ? 2 * step : step / 2)
        if (row + step + search->min_length <= reach && !occurs_in_a(search, row + step, reach))
            row += step;
        else
            doubling = false;
    return row + 1;
}

/* How far a task has come. */
typedef struct {
    uint64_t next_row, reach; /* the reach is the furthest end of a match */
} RowScan;

/* Reports the longest matches that start at a row, if they end after the reach. */
static void report_row(const LongestSearch *search, unsigned worker, uint64_t row, uint64_t hash,
                       RowScan *scan)
{
    const Pair *pair = search->pair;
    const SeedTable *table = &search->table;
    if (row < scan->next_row)
        return;
    Bucket bucket = candidates_of(search, row, hash);
    uint64_t longest = larger(search->min_length, minus(scan->reach + 1, row)), columns[2];
    uint64_t reach = scan->reach;
    size_t count = 0;
    for (uint32_t i = bucket.from; i < bucket.to; i++) {
        uint64_t column = table->entries[i] ^ hash;
        if (column & table->hash_mask)
            continue;
        /* A match that began earlier is within the reach, unless it began in another task. */
        bool began_earlier = packed_common_before(pair->a.text, column, pair->b.text, row, 1);
        if (began_earlier && scan->reach)
            continue;
        uint64_t length = tandem_common_after(&search->a_with_b, column, row);
        if (length < longest)
            continue;
        count = length > longest ? 0 : count;
        reach = row + length;
        longest = length;
        if (!began_earlier && count < COUNT_OF(columns))
            columns[count++] = column;
    }
    for (size_t i = 0; i < count; i++)
        store_add(search->store, worker,
                  pair_match_of(
                      pair, pair_place_hit(pair, (Match){row, columns[i], (uint32_t)longest, 0})));
    scan->reach = reach;
    if (bucket_is_crowded(seed_table_bucket(table, hash)))
        scan->next_row = next_useful_row(search, row, scan->reach);
}

static bool scan_rows(void *context, uint64_t task, unsigned worker, Error *error)
{
    const LongestSearch *search = context;
    const SeedTable *table = &search->table;
    const Packed *b = search->pair->b.text;
    uint64_t end = smaller((task + 1) * search->task_rows, b->length);
    RowScan scan = {0};
    pool_report(search->pool, end, b->length);
    for (uint64_t first = task * search->task_rows; first < end;
         first = larger(first + BATCH, scan.next_row)) {
        uint64_t hashes[BATCH], rows[BATCH];
        size_t count = 0;
        for (uint64_t row = first; row < smaller(first + BATCH, end); row++)
            if (hash_seed(b, row, search->seed_bits, &hashes[count])) {
                seed_table_prefetch(table, hashes[count] &= table->hash_mask);
                rows[count++] = row;
            }
        uint16_t passed[BATCH];
        count = seed_table_select(table, hashes, count, passed);
        for (size_t i = 0; i < count; i++)
            seed_table_prefetch_bucket(table, seed_table_bucket(table, hashes[passed[i]]));
        for (size_t i = 0; i < count; i++)
            report_row(search, worker, rows[passed[i]], hashes[passed[i]], &scan);
    }
    return store_check(search->store, error);
}

bool longest_run(LongestSearch *search, Error *error)
{
    uint64_t rows = search->pair->b.text->length;
    uint64_t tasks =
        smaller(divide_up(rows, TASK_ROWS), (uint64_t)TASKS_PER_THREAD * pool_size(search->pool));
    search->task_rows = divide_up(rows, tasks);
    return pool_run(search->pool, tasks, scan_rows, search, error) &&
           store_finish(search->store, error);
}
