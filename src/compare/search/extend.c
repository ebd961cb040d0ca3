/* A tandem repeat of n symbols has about n matches with its like, each about n long. To keep that
 * from taking n * n steps, a long match looks for a period, and jumps to where the period ends. The
 * ends are remembered for each block of both texts, as period << END_BITS | end. */
#include "compare/search/extend.h"

#include <stdatomic.h>

#include "compare/search/inexact.h"

enum { BLOCK = 1024, END_BITS = 40, PERIOD_LIMIT = 1 << 20, PERIOD_EVIDENCE = 128 };
enum { CACHED_SYMBOLS = 1 << 19 };

bool extend_prepare(Search *search, Error *error)
{
    return pages_reserve(&search->x_repeats, (search->x.length / BLOCK + 1) * sizeof(uint64_t),
                         error) &&
           pages_reserve(&search->y_repeats, (search->y.length / BLOCK + 1) * sizeof(uint64_t),
                         error);
}

/* The shortest period, up to `limit`, that the symbols before `end` seem to have; or 0. */
static uint64_t guess_period(const Packed *text, uint64_t end, uint64_t limit)
{
    uint64_t last = bits_before(&text->codes, end * text->bits) >> 8;
    for (uint64_t period = 1; period <= limit; period++)
        if (bits_before(&text->codes, (end - period) * text->bits) >> 8 == last &&
            packed_common_before(text, end, text, end - period, PERIOD_EVIDENCE) == PERIOD_EVIDENCE)
            return period;
    return 0;
}

/* How many symbols from `start` on equal the one a period earlier. */
static uint64_t repeat_length(const Packed *text, const Pages *repeats, uint64_t start,
                              uint64_t period)
{
    uint64_t first = divide_up(start, BLOCK), head = first * BLOCK - start;
    uint64_t length = packed_common_after(text, start, text, start - period, head);
    if (length < head)
        return length;
    _Atomic uint64_t *known = repeats->start;
    uint64_t block = first, entry;
    for (;
         (entry = atomic_load_explicit(&known[block], memory_order_relaxed)) >> END_BITS != period;
         block++) {
        length = packed_common_after(text, block * BLOCK, text, block * BLOCK - period, BLOCK);
        if (length < BLOCK) {
            entry = period << END_BITS | (block * BLOCK + length);
            break;
        }
    }
    while (first < block)
        atomic_store_explicit(&known[first++], entry, memory_order_relaxed);
    return (entry & low_bits(END_BITS)) - start;
}

uint64_t extend_right(const Search *search, uint64_t i, uint64_t j)
{
    const Packed *x = &search->x, *y = &search->y;
    for (uint64_t length = 0, reach = BLOCK;; reach = 2 * length) {
        length += packed_common_after(x, i + length, y, j + length, reach - length);
        if (length < reach)
            return length;
        /* Both texts agree on the last period, so they agree for as long as both repeat it. */
        uint64_t period = guess_period(x, i + length, smaller(length / 32, PERIOD_LIMIT));
        if (period)
            length += smaller(repeat_length(x, &search->x_repeats, i + length, period),
                              repeat_length(y, &search->y_repeats, j + length, period));
    }
}

__attribute__((flatten)) void extend_from_start(const Finder *finder, uint64_t i, uint64_t j)
{
    const Search *search = finder->search;
    if (j < search->shard_from || j >= search->shard_to)
        return;
    Stretch stretch = {i, j, extend_right(search, i, j), 0};
    if (stretch.length < search->query->min_length ||
        (search->query->identity != IDENTITY_EXACT && !inexact_extend(search, &stretch)) ||
        !finder->keep)
        return;
    const Pair *pair = search->pair;
    Match hit = {pair->a_is_smaller ? stretch.j : stretch.i,
                 pair->a_is_smaller ? stretch.i : stretch.j, (uint32_t)stretch.length,
                 (uint32_t)stretch.substitutions};
    store_add(search->store, finder->worker, pair_match_of(pair, pair_place_hit(pair, hit)));
}

/* Most seeds are chance, or lie within a match. One word on each side tells, without a branch. */
__attribute__((always_inline)) static inline uint64_t sift(const Search *search, const Seed *seeds,
                                                           size_t count, unsigned bits)
{
    const Packed x = search->x, y = search->y;
    uint64_t stride = search->stride * bits;
    uint64_t enough = smaller((uint64_t)search->query->min_length * bits, PACKED_WORD_BITS);
    uint64_t kept = 0;
    if (stride + enough <= PACKED_WORD_BITS) {
        /* One word then holds both sides. */
        for (size_t k = count; k-- > 0;) {
            uint64_t differ =
                packed_differ_from(&x, seeds[k].i * bits - stride, &y, seeds[k].j * bits - stride);
            uint64_t before = differ & low_bits((unsigned)stride);
            uint64_t start = 64 - (uint64_t)__builtin_clzll(before | 1);
            kept = 2 * kept + ((before != 0) & !(differ >> start & low_bits((unsigned)enough)));
        }
        return kept;
    }
    for (size_t k = count; k-- > 0;) {
        uint64_t p = seeds[k].i * bits, q = seeds[k].j * bits;
        uint64_t left = (uint64_t)__builtin_clzll(packed_differ_before(&x, p, &y, q) |
                                                  1U << (63 - PACKED_WORD_BITS));
        uint64_t right = (uint64_t)__builtin_ctzll(
            (bits_from(&x.codes, p) ^ bits_from(&y.codes, q)) | UINT64_C(1) << PACKED_WORD_BITS);
        kept = 2 * kept + ((left < stride) & (left + right >= enough));
    }
    return kept;
}

void extend_seeds(const Finder *finder, const Seed *seeds, size_t count)
{
    const Search *search = finder->search;
    const Packed *x = &search->x;
    for (size_t k = 0; x->length > CACHED_SYMBOLS && k < count; k++) {
        __builtin_prefetch((const char *)x->codes.start + seeds[k].i * x->bits / 8);
        __builtin_prefetch((const char *)x->unknown.start + seeds[k].i * x->bits / 8);
    }
    for (size_t first = 0; first < count; first += 64) {
        size_t size = smaller(64, count - first);
        uint64_t kept = x->bits == BASE_BITS ? sift(search, seeds + first, size, BASE_BITS)
                                             : sift(search, seeds + first, size, x->bits);
        for (; kept; kept &= kept - 1) {
            Seed seed = seeds[first + (size_t)__builtin_ctzll(kept)];
            uint64_t left = packed_common_before(x, seed.i, &search->y, seed.j, search->stride);
            if (left < search->stride)
                extend_from_start(finder, seed.i - left, seed.j - left);
        }
    }
}
