#include "compare/search/crowd_scan.h"

#include "base/memory.h"
#include "compare/search/covered.h"
#include "compare/search/extend.h"

/* Whether the seed of a match that starts at a cell is a crowded one of this tile. Only steps need
 * this: an anchor depends on the row alone, so with anchors only such rows are added. */
static bool has_crowded_seed(const Crowd *crowd, Tile tile, Cell start)
{
    uint64_t i = start.i, j = start.j;
    uint64_t x_step = crowd->plan.x_step, y_step = crowd->plan.y_step;
    uint64_t offset = round_up(j, y_step) - j;
    offset += (x_step - (i + offset) % x_step) * crowd->y_step_inverse % x_step * y_step;
    uint64_t mark = (i + offset) / x_step;
    return j + offset >= tile.y_from && j + offset < tile.y_to &&
           ((const uint64_t *)crowd->marks.start)[mark / 64] >> mark % 64 & 1;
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

/* The starts of matches, on their way to be extended. */
typedef struct {
    const Finder *finder;
    Tile tile;
    Cell cells[4 * EXTEND_BATCH];
    size_t count;
} Starts;

static void extend_all(const Crowd *crowd, Starts *starts)
{
    const Packed x = crowd->search->x;
    size_t count = starts->count, ahead = 0;
    if (!crowd->plan.window) {
        count = 0;
        for (size_t k = 0; k < starts->count; k++)
            if (has_crowded_seed(crowd, starts->tile, starts->cells[k]))
                starts->cells[count++] = starts->cells[k];
    }
    for (size_t first = 0; first < count; first += EXTEND_BATCH) {
        for (; ahead < smaller(count, first + 2 * EXTEND_BATCH); ahead++)
            extend_prefetch(&x, starts->cells[ahead].i);
        extend_starts(starts->finder, starts->cells + first, smaller(EXTEND_BATCH, count - first));
    }
    starts->count = 0;
}

static void add_group(const Crowd *crowd, Starts *starts, uint64_t row, const uint64_t *entries,
                      size_t count)
{
    const MatchSearch *search = crowd->search;
    if (search->coverings && count > 2)
        entries =
            covered_drop(crowd, &search->coverings[starts->finder->worker], row, entries, &count);
    uint64_t column_mask = low_bits(crowd->column_bits);
    for (size_t taken; count; entries += taken, count -= taken) {
        if (starts->count == COUNT_OF(starts->cells))
            extend_all(crowd, starts);
        taken = smaller(count, COUNT_OF(starts->cells) - starts->count);
        Cell *cells = starts->cells + starts->count;
        for (size_t k = 0; k < taken; k++)
            cells[k] = (Cell){entries[k] & column_mask, row};
        starts->count += taken;
    }
}

/* For an entry that has been XORed with a row's hash: the hashes agree, but not the symbols before.
 */
static inline bool starts_match(uint64_t entry, unsigned column_bits, uint64_t before)
{
    uint64_t symbol = entry >> column_bits;
    return (symbol < 1 << CROWD_SYMBOL_BITS) & (symbol != before);
}

static void scan_row(const Crowd *crowd, Starts *starts, uint64_t row, uint64_t hash, Bucket rest)
{
    const uint64_t *entries = crowd->table.entries;
    unsigned column_bits = crowd->column_bits;
    uint64_t before = packed_symbol(&crowd->search->y, row - 1);
    /* After an unknown symbol, no group extends to the left. */
    if (before == SYMBOL_UNKNOWN)
        before = 1 << CROWD_SYMBOL_BITS;
    /* Only a crowded bucket is sorted. Its last few entries are quicker to take one by one. */
    uint32_t few = crowd->search->coverings && bucket_is_crowded(rest) ? 0 : SEED_CROWD;
    for (uint32_t end; rest.to - rest.from > few; rest.from = end) {
        end = end_of_group(crowd, rest);
        if (starts_match(entries[rest.from] ^ hash, column_bits, before))
            add_group(crowd, starts, row, entries + rest.from, end - rest.from);
    }
    if (starts->count + SEED_CROWD > COUNT_OF(starts->cells))
        extend_all(crowd, starts);
    uint64_t wanted = 0;
    for (uint32_t k = rest.to; k-- > rest.from;)
        wanted = 2 * wanted + starts_match(entries[k] ^ hash, column_bits, before);
    for (; wanted; wanted &= wanted - 1) {
        uint64_t entry = entries[rest.from + (unsigned)__builtin_ctzll(wanted)];
        starts->cells[starts->count++] = (Cell){entry & low_bits(column_bits), row};
    }
}

void crowd_flush(const Crowd *crowd, const Finder *finder, Tile tile, CrowdRows *queue)
{
    const Packed y = crowd->search->y;
    const SeedTable table = crowd->table;
    uint64_t hashes[CROWD_ROWS];
    uint16_t passed[CROWD_ROWS];
    for (size_t i = 0; i < queue->count; i++) {
        hashes[i] = packed_hash(&y, queue->rows[i] * y.bits, crowd->hashed_bits) & table.hash_mask;
        seed_table_prefetch(&table, hashes[i]);
    }
    size_t count = seed_table_select(&table, hashes, queue->count, passed);
    Bucket buckets[CROWD_ROWS];
    for (size_t i = 0; i < count; i++) {
        buckets[i] = seed_table_bucket(&table, hashes[passed[i]]);
        seed_table_prefetch_bucket(&table, buckets[i]);
    }
    Starts starts;
    starts.finder = finder;
    starts.tile = tile;
    starts.count = 0;
    for (size_t i = 0; i < count; i++)
        scan_row(crowd, &starts, queue->rows[passed[i]], hashes[passed[i]], buckets[i]);
    extend_all(crowd, &starts);
    queue->count = 0;
}

void crowd_add_rows(const Crowd *crowd, const Finder *finder, Tile tile, CrowdRows *queue,
                    uint64_t from, uint64_t to)
{
    const Packed *y = &crowd->search->y;
    from = larger(from, larger(queue->next, PACKED_MARGIN));
    bool all_known =
        packed_is_known(y, from * y->bits, minus(to, from) * y->bits + crowd->hashed_bits);
    for (uint64_t row = from; row < to; row++) {
        if (all_known || packed_is_known(y, row * y->bits, crowd->hashed_bits))
            queue->rows[queue->count++] = row;
        if (queue->count == CROWD_ROWS)
            crowd_flush(crowd, finder, tile, queue);
    }
    queue->next = to;
}
