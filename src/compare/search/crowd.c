#include "compare/search/crowd.h"

#include <stdlib.h>

#include "compare/search/extend.h"

/* An entry's value is the symbol before its column, over the column. */
enum { SYMBOL_BITS = 5, WINDOW_LIMIT = 4 * SEED_STRIDE_LIMIT };
/* No hash has bits in the place of the value. */
enum { NO_HASH = 1 };

bool crowd_init(Crowd *crowd, const Search *search, SeedPlan plan, Error *error)
{
    *crowd = (Crowd){.search = search,
                     .plan = plan,
                     .column_bits = bit_width(search->x.length),
                     .window = (uint32_t)smaller(search->query->min_length, WINDOW_LIMIT),
                     .oldest_factor = HASH_FACTOR};
    for (uint32_t i = 0; i < crowd->window; i++)
        crowd->oldest_factor *= HASH_FACTOR;
    while (crowd->y_step_inverse * plan.y_step % plan.x_step != 1 % plan.x_step)
        crowd->y_step_inverse++;
    return pages_reserve(&crowd->marks, search->x.length / plan.x_step + 1, error);
}

void crowd_mark(Crowd *crowd, uint64_t column)
{
    ((uint8_t *)crowd->marks.start)[column / crowd->plan.x_step] = 1;
    if (!crowd->any)
        crowd->any = true;
}

void crowd_free(Crowd *crowd)
{
    pages_free(&crowd->marks);
    pages_free(&crowd->table.memory);
}

/* The `count` windows from `from` on, which lie after any earlier ones. Those that hold an
 * unknown symbol get NO_HASH. */
static void hash_windows(const Crowd *crowd, const Packed *whole, Window *saved, uint64_t from,
                         size_t count, uint64_t *hashes)
{
    const Packed text = *whole;
    uint64_t size = crowd->window, oldest_factor = crowd->oldest_factor,
             symbol_mask = low_bits(text.bits);
    uint64_t hash_mask = crowd->table.hash_mask,
             end = smaller(from + count + size - 1, text.length);
    Window window = saved->end > from + size / 2 ? *saved : (Window){.first = from, .end = from};
    window.next = from + count;
    for (size_t i = 0; i < count; i++)
        hashes[i] = NO_HASH;
    for (; window.end < end; window.end++) {
        uint64_t bit = window.end * text.bits, start = window.end + 1 - size;
        window.hash = (window.hash + (bits_from(&text.codes, bit) & symbol_mask) + 1) * HASH_FACTOR;
        if (window.end >= window.first + size)
            window.hash -= ((bits_from(&text.codes, bit - size * text.bits) & symbol_mask) + 1) *
                           oldest_factor;
        if (bits_from(&text.unknown, bit) & 1)
            window.known_from = window.end + 1;
        if (window.end + 1 >= larger(from, window.known_from) + size)
            hashes[start - from] = (window.hash ^ window.hash >> 32) * HASH_FACTOR & hash_mask;
    }
    *saved = window;
}

/* The columns less than a stride before a crowded seed. */
static size_t list_columns(const void *context, uint64_t from, uint64_t to, uint64_t *entries)
{
    const Crowd *crowd = context;
    const Packed *x = &crowd->search->x;
    uint64_t stride = crowd->search->stride, step = crowd->plan.x_step;
    const uint8_t *marks = crowd->marks.start, *mark = marks + from / step;
    const uint8_t *end = marks + divide_up(smaller(x->length, to + stride), step);
    Window window = {0};
    size_t count = 0;
    for (; mark < end && (mark = *mark ? mark : memchr(mark, 1, (size_t)(end - mark))); mark++) {
        uint64_t seed = (uint64_t)(mark - marks) * step;
        from = larger(from, larger(PACKED_MARGIN, minus(seed + 1, stride)));
        uint64_t stop = smaller(seed + 1, to), hashes[SEED_STRIDE_LIMIT];
        if (from >= stop)
            continue;
        hash_windows(crowd, x, &window, from, stop - from, hashes);
        for (const uint64_t *hash = hashes; from < stop; from++, hash++)
            if (*hash != NO_HASH)
                entries[count++] =
                    *hash | (uint64_t)packed_symbol(x, from - 1) << crowd->column_bits | from;
    }
    return count;
}

static int compare_entries(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void sort_bucket(void *context, uint64_t *entries, size_t count)
{
    (void)context;
    qsort(entries, count, sizeof *entries, compare_entries);
}

bool crowd_build(Crowd *crowd, Pool *pool, Error *error)
{
    SeedSource source = {list_columns, sort_bucket, crowd, crowd->search->x.length,
                         crowd->column_bits + SYMBOL_BITS};
    return !crowd->any || seed_table_build(&crowd->table, &source, pool, error);
}

/* Whether the first seed of a match that starts at x[i] and y[j] is a crowded one of this tile. */
static bool is_ours(const Crowd *crowd, Tile tile, uint64_t i, uint64_t j)
{
    uint64_t x_step = crowd->plan.x_step, y_step = crowd->plan.y_step;
    uint64_t offset = round_up(j, y_step) - j;
    offset += (x_step - (i + offset) % x_step) * crowd->y_step_inverse % x_step * y_step;
    return j + offset >= tile.y_from && j + offset < tile.y_to &&
           ((const uint8_t *)crowd->marks.start)[(i + offset) / x_step];
}

/* The end of the entries that share a hash and a symbol with the first, in a sorted bucket. */
static uint32_t end_of_group(const Crowd *crowd, Bucket rest)
{
    const uint64_t *entries = crowd->table.entries;
    uint64_t last = entries[rest.from] | low_bits(crowd->column_bits);
    while (rest.from < rest.to) {
        uint32_t middle = rest.from + (rest.to - rest.from) / 2;
        if (entries[middle] <= last)
            rest.from = middle + 1;
        else
            rest.to = middle;
    }
    return rest.from;
}

static void scan_row(const Crowd *crowd, const Finder *finder, Tile tile, uint64_t j, uint64_t hash)
{
    const SeedTable *table = &crowd->table;
    unsigned before = packed_symbol(&crowd->search->y, j - 1);
    for (Bucket rest = seed_table_bucket(table, hash); rest.from < rest.to;) {
        uint64_t entry = table->entries[rest.from], i = entry & low_bits(crowd->column_bits);
        bool extends_left = before != SYMBOL_UNKNOWN &&
                            (entry >> crowd->column_bits & low_bits(SYMBOL_BITS)) == before;
        bool useless = (entry & table->hash_mask) != hash || extends_left;
        rest.from = useless && bucket_is_crowded(rest) ? end_of_group(crowd, rest) : rest.from + 1;
        if (!useless && is_ours(crowd, tile, i, j))
            extend_from_start(finder, i, j);
    }
}

void crowd_scan(const Crowd *crowd, const Finder *finder, Tile tile, uint64_t row, Window *window)
{
    const Search *search = crowd->search;
    const SeedTable table = crowd->table;
    uint64_t first = larger(PACKED_MARGIN, minus(row + 1, search->stride)),
             hashes[SEED_STRIDE_LIMIT];
    first = larger(first, window->next);
    size_t count = row + 1 - first;
    hash_windows(crowd, &search->y, window, first, count, hashes);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&table.filters[hashes[i] >> table.shift]);
    for (size_t i = 0; i < count; i++)
        if (hashes[i] != NO_HASH && seed_table_may_hold(&table, hashes[i])) {
            Bucket bucket = seed_table_bucket(&table, hashes[i]);
            __builtin_prefetch(&table.entries[bucket.from]);
        } else {
            hashes[i] = NO_HASH;
        }
    for (size_t i = 0; i < count; i++)
        if (hashes[i] != NO_HASH)
            scan_row(crowd, finder, tile, first + i, hashes[i]);
}
