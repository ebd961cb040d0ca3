#include "compare/search/crowd.h"

#include <stdlib.h>

#include "compare/search/extend.h"

enum { HASHED_SYMBOL_LIMIT = 2 * SEED_STRIDE_LIMIT };

bool crowd_init(Crowd *crowd, const MatchSearch *search, SeedPlan plan, Error *error)
{
    *crowd = (Crowd){.search = search,
                     .plan = plan,
                     .column_bits = bit_width(search->x.length),
                     .hashed_bits =
                         smaller(search->query->min_length, HASHED_SYMBOL_LIMIT) * search->x.bits};
    while (crowd->y_step_inverse * plan.y_step % plan.x_step != 1 % plan.x_step)
        crowd->y_step_inverse++;
    return pages_reserve(&crowd->marks, (search->x.length / plan.x_step / 64 + 1) * 8, error);
}

void crowd_mark(Crowd *crowd, const uint64_t *entries, size_t count)
{
    _Atomic uint64_t *marks = crowd->marks.start;
    for (size_t i = 0; i < count; i++) {
        uint64_t mark = (entries[i] & low_bits(crowd->column_bits)) / crowd->plan.x_step;
        atomic_fetch_or_explicit(&marks[mark / 64], UINT64_C(1) << mark % 64, memory_order_relaxed);
    }
    crowd->mark_count += count;
}

void crowd_free(Crowd *crowd)
{
    pages_free(&crowd->marks);
    pages_free(&crowd->table.memory);
}

/* The entries of columns `from` to `to`. */
ALWAYS_INLINE uint64_t *list_range_with(const Crowd *crowd, uint64_t from, uint64_t to,
                                        uint64_t *entries, unsigned bits)
{
    const Packed x = crowd->search->x;
    uint64_t size = crowd->hashed_bits, hash_mask = crowd->table.hash_mask;
    unsigned column_bits = crowd->column_bits;
    bool all_known = packed_is_known(&x, (from - 1) * bits, (to - from) * bits + size);
    for (uint64_t column = from; column < to; column++) {
        if (!all_known && !packed_is_known(&x, column * bits, size))
            continue;
        uint64_t before = all_known ? bits_from(&x.codes, (column - 1) * bits) & low_bits(bits)
                                    : packed_symbol(&x, column - 1);
        *entries++ =
            (packed_hash(&x, column * bits, size) & hash_mask) | before << column_bits | column;
    }
    return entries;
}

static uint64_t *list_range(const Crowd *crowd, uint64_t from, uint64_t to, uint64_t *entries)
{
    unsigned bits = crowd->search->x.bits;
    return from >= to          ? entries
           : bits == BASE_BITS ? list_range_with(crowd, from, to, entries, BASE_BITS)
                               : list_range_with(crowd, from, to, entries, bits);
}

/* The columns less than a stride before a crowded seed. */
static size_t list_columns(const void *context, uint64_t from, uint64_t to, uint64_t *entries)
{
    const Crowd *crowd = context;
    const Packed *x = &crowd->search->x;
    uint64_t stride = crowd->search->stride, step = crowd->plan.x_step;
    uint64_t first_word = from / step / 64, last_word = smaller(x->length, to + stride) / step / 64;
    const uint64_t *marks = crowd->marks.start;
    for (uint64_t word = first_word; word <= last_word; word++)
        if (marks[word])
            extend_prefetch(x, (64 * word + (unsigned)__builtin_ctzll(marks[word])) * step);
    /* Ranges that touch are listed as one. */
    uint64_t *next = entries, first = larger(from, PACKED_MARGIN), end = first;
    for (uint64_t word = first_word; word <= last_word; word++)
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1) {
            uint64_t after = (64 * word + (unsigned)__builtin_ctzll(bits)) * step + 1;
            if (after > end + stride) {
                next = list_range(crowd, first, smaller(end, to), next);
                first = after - stride;
            }
            end = larger(end, after);
        }
    next = list_range(crowd, first, smaller(end, to), next);
    return (size_t)(next - entries);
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
    const MatchSearch *search = crowd->search;
    SeedSource source = {.list = list_columns,
                         .crowded = sort_bucket,
                         .context = crowd,
                         .items = search->x.length,
                         .expected_entries =
                             smaller(search->x.length, crowd->mark_count * search->stride / 2),
                         .value_bits = crowd->column_bits + CROWD_SYMBOL_BITS};
    return !crowd->mark_count || seed_table_build(&crowd->table, &source, pool, error);
}
