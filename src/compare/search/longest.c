/* A crowded bucket of the table is sorted by the bases that follow each position, a word at a time,
 * until few positions are left that are alike. The longest matches of a position of B then lie next
 * to the place where it would be inserted. */
#include "compare/search/longest.h"

#include <stdlib.h>

#include "base/memory.h"
#include "compare/search/tandem.h"

enum {
    WORD_BASES = PACKED_WORD_BITS / BASE_BITS,
    FEW = 8,
    DEEP = 8 * WORD_BASES, /* from here on, positions are compared in full, jumping over repeats */
    TASK_ROWS = 1 << 16,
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

/* How x[i] and y[j] sort, however far they are alike. */
static int compare_in_full(const MatchSearch *texts, uint64_t i, uint64_t j)
{
    uint64_t common = tandem_common_after(texts, i, j);
    uint64_t x = key_at(&texts->x, i + common), y = key_at(&texts->y, j + common);
    return (x > y) - (x < y);
}

static int compare_entries(const void *first, const void *second, void *context)
{
    const LongestSearch *search = context;
    uint64_t mask = ~search->table.hash_mask;
    return compare_in_full(&search->a_with_a, *(const uint64_t *)first & mask,
                           *(const uint64_t *)second & mask);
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
                     {entries + below,
                      key_is_whole(pivot) && above - below > FEW ? above - below : 0,
                      depth + WORD_BASES},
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
    if (count > 1)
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

/* The first entry of a sorted range that does not sort below B's row, whose key at this depth is
 * given. */
static uint32_t first_not_below(const LongestSearch *search, Bucket range, uint64_t row,
                                uint64_t depth, uint64_t key)
{
    while (range.from < range.to) {
        uint32_t middle = range.from + (range.to - range.from) / 2;
        uint64_t entry = search->table.entries[middle];
        if (depth < DEEP
                ? key_of_entry(search, entry, depth) < key
                : compare_in_full(&search->a_with_b, entry & ~search->table.hash_mask, row) < 0)
            range.from = middle + 1;
        else
            range.to = middle;
    }
    return range.from;
}

/* The few entries of a crowded bucket that can be the two longest matches of a row. */
static Bucket narrow(const LongestSearch *search, Bucket range, uint64_t row)
{
    for (uint64_t depth = 0; range.to - range.from > FEW; depth += WORD_BASES) {
        uint64_t key = key_at(search->pair->b.text, row + depth);
        uint32_t place = first_not_below(search, range, row, depth, key);
        if (depth >= DEEP || !key_is_whole(key) || place == range.to ||
            key_of_entry(search, search->table.entries[place], depth) != key)
            return (Bucket){(uint32_t)larger(range.from, minus(place, 2)),
                            (uint32_t)smaller(range.to, place + UINT64_C(2))};
        range.from = place;
        range.to = first_not_below(search, range, row, depth, key + 1);
    }
    return range;
}

/* Reports the longest matches that start at a row, if they end after `reach`. Returns their end. */
static uint64_t report_row(const LongestSearch *search, unsigned worker, uint64_t row,
                           uint64_t hash, uint64_t reach)
{
    const Pair *pair = search->pair;
    const SeedTable *table = &search->table;
    if (row < reach && packed_symbol(pair->b.text, reach) == SYMBOL_UNKNOWN)
        return reach;
    Bucket bucket = seed_table_bucket(table, hash);
    bucket = bucket_is_crowded(bucket) ? narrow(search, bucket, row) : bucket;
    uint64_t longest = larger(search->min_length, minus(reach + 1, row)), columns[2];
    size_t count = 0;
    for (uint32_t i = bucket.from; i < bucket.to; i++) {
        uint64_t column = table->entries[i] ^ hash;
        if (column & table->hash_mask ||
            packed_common_before(pair->a.text, column, pair->b.text, row, 1))
            continue;
        uint64_t length = tandem_common_after(&search->a_with_b, column, row);
        count = length > longest ? 0 : count;
        longest = larger(longest, length);
        if (length == longest && count < COUNT_OF(columns))
            columns[count++] = column;
    }
    for (size_t i = 0; i < count; i++)
        store_add(search->store, worker,
                  pair_match_of(
                      pair, pair_place_hit(pair, (Match){row, columns[i], (uint32_t)longest, 0})));
    return count ? row + longest : reach;
}

static bool scan_rows(void *context, uint64_t task, unsigned worker, Error *error)
{
    const LongestSearch *search = context;
    const SeedTable *table = &search->table;
    const Packed *b = search->pair->b.text;
    uint64_t end = smaller((task + 1) * TASK_ROWS, b->length), reach = 0;
    pool_report(search->pool, end, b->length);
    for (uint64_t first = task * TASK_ROWS; first < end; first += BATCH) {
        uint64_t hashes[BATCH], rows[BATCH];
        size_t count = 0;
        for (uint64_t row = first; row < smaller(first + BATCH, end); row++)
            if (hash_seed(b, row, search->seed_bits, &hashes[count])) {
                seed_table_prefetch(table, hashes[count] &= table->hash_mask);
                seed_table_prefetch_start(table, hashes[count]);
                rows[count++] = row;
            }
        uint64_t passed = seed_table_filter(table, hashes, count);
        for (uint64_t rest = passed; rest; rest &= rest - 1)
            seed_table_prefetch_bucket(table,
                                       seed_table_bucket(table, hashes[__builtin_ctzll(rest)]));
        for (; passed; passed &= passed - 1)
            reach = report_row(search, worker, rows[__builtin_ctzll(passed)],
                               hashes[__builtin_ctzll(passed)], reach);
    }
    return store_check(search->store, error);
}

bool longest_run(LongestSearch *search, Error *error)
{
    uint64_t tasks = divide_up(search->pair->b.text->length, TASK_ROWS);
    return pool_run(search->pool, tasks, scan_rows, search, error) &&
           store_finish(search->store, error);
}
