/* A tandem repeat of n symbols has about n matches with its like, each about n long. To keep that
 * from taking n * n steps, a long match looks for a period, and jumps to where the period ends. The
 * ends are remembered for each block of both texts, as period << END_BITS | end. */
#include "compare/search/tandem.h"

#include <stdatomic.h>

enum { BLOCK = 1024, END_BITS = 40, PERIOD_LIMIT = 1 << 20, PERIOD_EVIDENCE = 128 };

bool tandem_prepare(MatchSearch *search, Error *error)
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

static uint64_t common_after(const Packed *x, const Pages *x_repeats, uint64_t i, const Packed *y,
                             const Pages *y_repeats, uint64_t j, uint64_t enough)
{
    for (uint64_t length = 0, reach = BLOCK;; reach = 2 * length) {
        length += packed_common_after(x, i + length, y, j + length, reach - length);
        if (length < reach || length >= enough)
            return length;
        /* Both texts agree on the last period, so they agree for as long as both repeat it. */
        uint64_t period = guess_period(x, i + length, smaller(length / 32, PERIOD_LIMIT));
        if (period)
            length += smaller(repeat_length(x, x_repeats, i + length, period),
                              repeat_length(y, y_repeats, j + length, period));
    }
}

uint64_t tandem_common_after(const MatchSearch *search, uint64_t i, uint64_t j)
{
    return common_after(&search->x, &search->x_repeats, i, &search->y, &search->y_repeats, j,
                        UINT64_MAX);
}

uint64_t tandem_common_within(const MatchSearch *search, bool in_x, uint64_t first, uint64_t second,
                              uint64_t enough)
{
    const Packed *text = in_x ? &search->x : &search->y;
    const Pages *repeats = in_x ? &search->x_repeats : &search->y_repeats;
    return common_after(text, repeats, first, text, repeats, second, enough);
}

uint64_t tandem_repeat_in_x(const MatchSearch *search, uint64_t start, uint64_t period)
{
    return repeat_length(&search->x, &search->x_repeats, start, period);
}
