#include "compare/model/match.h"

#include <string.h>

#include "compare/runtime/arithmetic.h"

enum { FEW = 24, RADIX_BITS = 11 };

/* `from` may be `to`. */
static void insertion_sort(const Match *from, Match *to, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Match match = from[i];
        size_t place = i;
        for (; place && match_before(&match, &to[place - 1]); place--)
            to[place] = to[place - 1];
        to[place] = match;
    }
}

typedef struct {
    bool on_a;
    uint64_t lowest, range;
} Keys;

static inline uint64_t key_of(const Match *match, bool on_a)
{
    return on_a ? match->a : match->b;
}

static Keys survey(const Match *matches, size_t count, bool on_a)
{
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = smaller(lowest, key_of(&matches[i], on_a));
        highest = larger(highest, key_of(&matches[i], on_a));
    }
    return (Keys){on_a, lowest, highest - lowest};
}

/* Spreads the matches over buckets by the highest bits in which their keys differ. */
// NOLINTNEXTLINE(misc-no-recursion): each level uses up at least five bits of the keys
void match_sort(Match *from, Match *to, size_t count)
{
    Keys keys = {0};
    if (count > FEW && !(keys = survey(from, count, false)).range)
        keys = survey(from, count, true);
    if (!keys.range) {
        insertion_sort(from, to, count);
        return;
    }
    unsigned shift = (unsigned)minus(bit_width(keys.range), smaller(RADIX_BITS, bit_width(count)));
    size_t buckets = (keys.range >> shift) + 1;
    uint32_t ends[(1 << RADIX_BITS) + 1];
    memset(ends, 0, (buckets + 1) * sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[((key_of(&from[i], keys.on_a) - keys.lowest) >> shift) + 1]++;
    uint32_t fullest = 0;
    for (size_t i = 1; i <= buckets; i++) {
        fullest = (uint32_t)larger(fullest, ends[i]);
        ends[i] += ends[i - 1];
    }
    for (size_t i = 0; i < count; i++)
        to[ends[(key_of(&from[i], keys.on_a) - keys.lowest) >> shift]++] = from[i];
    for (size_t i = 0, start = 0; fullest > FEW && i < buckets; start = ends[i++]) {
        size_t size = ends[i] - start;
        if (size > FEW) {
            match_sort(to + start, from + start, size);
            memcpy(to + start, from + start, size * sizeof *to);
        }
    }
    insertion_sort(to, to, count);
}
