#include "compare/model/match.h"

#include <string.h>

#include "compare/runtime/arithmetic.h"

enum { FEW = 24, PASSES = 3, DIGIT_BITS_LIMIT = 11, INDEX_BITS = 64 - PASSES * DIGIT_BITS_LIMIT };

/* The highest bits in which the matches differ, over a match's place in the array. */
typedef uint64_t __attribute__((may_alias)) Key;

/* Puts a match in its place among `count` sorted ones. */
static inline void insert(Match *sorted, size_t count, Match match)
{
    for (; count && match_before(&match, &sorted[count - 1]); count--)
        sorted[count] = sorted[count - 1];
    sorted[count] = match;
}

typedef struct {
    uint64_t lowest_a, lowest_b;
    unsigned a_shift, b_shift, a_bits, digit_bits;
} KeyShape;

static inline uint64_t key_of(const Match *match, KeyShape shape)
{
    return (match->b - shape.lowest_b) >> shape.b_shift << shape.a_bits |
           (match->a - shape.lowest_a) >> shape.a_shift;
}

/* As much of b as fits, and then of a. */
static KeyShape choose_key(const Match *matches, size_t count)
{
    uint64_t low_a = UINT64_MAX, low_b = UINT64_MAX, high_a = 0, high_b = 0;
    for (const Match *match = matches; match < matches + count; match++) {
        low_a = smaller(low_a, match->a);
        high_a = larger(high_a, match->a);
        low_b = smaller(low_b, match->b);
        high_b = larger(high_b, match->b);
    }
    KeyShape shape = {low_a, low_b,
                      .digit_bits = (unsigned)smaller(DIGIT_BITS_LIMIT, bit_width(count) - 1)};
    unsigned key_bits = PASSES * shape.digit_bits, b_bits = bit_width(high_b - low_b);
    /* A shift by 64 is undefined, so an a that wide keeps one bit. */
    unsigned a_width = bit_width(high_a - low_a);
    shape.a_bits = (unsigned)larger(minus(key_bits, b_bits), a_width / 64);
    shape.b_shift = (unsigned)minus(b_bits, key_bits - shape.a_bits);
    shape.a_shift = (unsigned)minus(a_width, shape.a_bits);
    return shape;
}

typedef uint32_t Places[1 << DIGIT_BITS_LIMIT];

/* Makes the keys, and finds where those with each digit start in each pass. */
static void make_keys(const Match *matches, size_t count, KeyShape shape, Key *keys,
                      Places places[PASSES])
{
    unsigned digit_bits = shape.digit_bits;
    for (unsigned pass = 0; pass < PASSES; pass++)
        memset(places[pass], 0, sizeof **places << digit_bits);
    for (size_t i = 0; i < count; i++) {
        uint64_t key = key_of(&matches[i], shape);
        keys[i] = key << INDEX_BITS | i;
#pragma GCC unroll 3
        for (unsigned pass = 0; pass < PASSES; pass++, key >>= digit_bits)
            places[pass][key & low_bits(digit_bits)]++;
    }
    for (unsigned pass = 0; pass < PASSES; pass++)
        for (uint32_t digit = 0, total = 0; digit < 1U << digit_bits; digit++) {
            total += places[pass][digit];
            places[pass][digit] = total - places[pass][digit];
        }
}

/* A radix sort of keys, which are a third of the size of matches and so fit in `room` twice. The
 * result is in its last third. */
__attribute__((noinline)) static const Key *sort_keys(const Match *matches, size_t count,
                                                      KeyShape shape, Key *room)
{
    unsigned digit_bits = shape.digit_bits;
    Key *keys = room, *spare = room + 2 * count;
    Places places[PASSES];
    make_keys(matches, count, shape, keys, places);
    /* Writing in order is the quickest way to bring the room into the cache. */
    memset(spare, 0, count * sizeof *spare);
    for (unsigned pass = 0; pass < PASSES; pass++) {
        unsigned shift = INDEX_BITS + pass * digit_bits;
        for (size_t i = 0; i < count; i++) {
            Key key = keys[i];
            spare[places[pass][key >> shift & low_bits(digit_bits)]++] = key;
        }
        Key *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

/* Sorts in place matches that are in the order of their keys. A few equal keys are left to
 * insertion, and many get keys of their own. */
// NOLINTBEGIN(misc-no-recursion): each level uses up at least twelve bits of the matches
static void sort_ties(Match *matches, size_t count, KeyShape shape, Match *spare)
{
    for (size_t i = 1; i < count; i++) {
        if (!match_before(&matches[i], &matches[i - 1]))
            continue;
        uint64_t key = key_of(&matches[i], shape);
        if (i < FEW || key_of(&matches[i - FEW], shape) != key) {
            insert(matches, i, matches[i]);
            continue;
        }
        size_t first = i - FEW;
        while (first && key_of(&matches[first - 1], shape) == key)
            first--;
        while (i + 1 < count && key_of(&matches[i + 1], shape) == key)
            i++;
        size_t size = i + 1 - first;
        match_sort(memcpy(spare, matches + first, size * sizeof *spare), matches + first, size);
    }
}

void match_sort(Match *from, Match *to, size_t count)
{
    if (count <= FEW) {
        for (size_t i = 0; i < count; i++)
            insert(to, i, from[i]);
        return;
    }
    KeyShape shape = choose_key(from, count);
    const Key *keys = sort_keys(from, count, shape, (Key *)to);
    /* The matches overwrite only keys that have been used. */
    for (size_t i = 0; i < count; i++)
        to[i] = from[keys[i] & low_bits(INDEX_BITS)];
    sort_ties(to, count, shape, from);
}
// NOLINTEND(misc-no-recursion)
