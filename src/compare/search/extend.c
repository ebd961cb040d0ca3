#include "compare/search/extend.h"

#include "compare/search/inexact.h"
#include "compare/search/tandem.h"

enum { CACHED_SYMBOLS = 1 << 19, WORD_BYTES = PACKED_WORD_BITS / 8 };

/* Most matches end within three words, far from any unknown symbol, and need no branch. */
ALWAYS_INLINE uint64_t match_length(const MatchSearch *search, const Packed *x, const Packed *y,
                                    Cell start, unsigned bits)
{
    enum { WORDS = 3 };
    uint64_t p = start.i * bits, q = start.j * bits, equal = 0, unknown = 0;
#pragma GCC unroll 3
    for (unsigned word = WORDS; word-- > 0;) {
        uint64_t x_byte = p / 8 + word * WORD_BYTES, y_byte = q / 8 + word * WORD_BYTES;
        uint64_t differ =
            word_load(&x->codes, x_byte) >> p % 8 ^ word_load(&y->codes, y_byte) >> q % 8;
        uint64_t here = (uint64_t)__builtin_ctzll(differ | UINT64_C(1) << PACKED_WORD_BITS);
        equal = here + (equal & -(uint64_t)(here == PACKED_WORD_BITS));
        unknown |= word_load(&x->unknown, x_byte) | word_load(&y->unknown, y_byte);
    }
    uint64_t length = unknown ? 0 : bits_to_symbols(equal, bits);
    if (unknown || equal == WORDS * PACKED_WORD_BITS)
        length += tandem_common_after(search, start.i + length, start.j + length);
    return length;
}

/* The hits of those starts that are long enough, and in the shard. */
ALWAYS_INLINE size_t measure(const MatchSearch *search, const Cell *starts, size_t count,
                             Match *hits, unsigned bits)
{
    const Packed x = search->x, y = search->y;
    uint64_t min_length = search->query->min_length, shard_from = search->shard_from;
    uint64_t shard_rows = search->shard_to - shard_from;
    Match *next = hits;
    for (const Cell *start = starts; start < starts + count; start++) {
        uint64_t length = match_length(search, &x, &y, *start, bits);
        *next = (Match){start->j, start->i, (uint32_t)length, 0};
        next += (length >= min_length) & (start->j - shard_from < shard_rows);
    }
    return (size_t)(next - hits);
}

static size_t extend_inexactly(const Finder *finder, Match *hits, size_t count)
{
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        Stretch grown = {hits[k].a, hits[k].b, hits[k].length, 0};
        if (inexact_extend(finder->search, finder->worker, &grown))
            hits[kept++] =
                (Match){grown.j, grown.i, (uint32_t)grown.length, (uint32_t)grown.substitutions};
    }
    return kept;
}

void extend_starts(const Finder *finder, const Cell *starts, size_t count)
{
    const MatchSearch *search = finder->search;
    Match hits[EXTEND_BATCH]; /* at first, a is the column and b the row */
    count = search->x.bits == BASE_BITS ? measure(search, starts, count, hits, BASE_BITS)
                                        : measure(search, starts, count, hits, search->x.bits);
    if (search->query->identity != IDENTITY_EXACT)
        count = extend_inexactly(finder, hits, count);
    *finder->found += count;
    if (!finder->keep)
        return;
    for (size_t k = 0; !search->x_is_a && k < count; k++)
        hits[k] = (Match){hits[k].a, hits[k].b, hits[k].length, hits[k].substitutions};
    pair_store_form(search->pair, hits, count);
    store_add_all(search->store, finder->worker, hits, count);
}

/* Most seeds are chance, or lie too deep in a match. One word on each side tells, without a branch.
 * Returns a bit for each seed that is worth a closer look. */
ALWAYS_INLINE uint64_t sift(const MatchSearch *search, const Seed *seeds, size_t count,
                            unsigned bits)
{
    const Packed x = search->x, y = search->y;
    uint64_t stride = search->stride * bits, wanted = (uint64_t)search->query->min_length * bits;
    uint64_t kept = 0;
    if (stride + wanted <= PACKED_WORD_BITS) {
        /* One word then holds both sides. */
        for (size_t k = count; k-- > 0;) {
            uint64_t reach = (seed_farthest(seeds[k].place) + 1) * bits;
            uint64_t differ = packed_differ_from(&x, seeds[k].i * bits - reach, &y,
                                                 seed_row(seeds[k].place) * bits - reach);
            uint64_t before = differ & low_bits((unsigned)reach);
            uint64_t start = 64 - (uint64_t)__builtin_clzll(before | 1);
            kept = 2 * kept + ((before != 0) & !(differ >> start & low_bits((unsigned)wanted)));
        }
        return kept;
    }
    /* The words are whole bytes apart, so that one shift aligns them all. */
    uint64_t seed_bytes = search->seed_length * bits / 8;
    uint64_t enough = smaller(wanted - 8 * seed_bytes, PACKED_WORD_BITS);
    for (size_t k = count; k-- > 0;) {
        uint64_t p = seeds[k].i * bits, q = seed_row(seeds[k].place) * bits;
        uint64_t x_left = p / 8 - WORD_BYTES, y_left = q / 8 - WORD_BYTES;
        uint64_t before =
            (word_load(&x.codes, x_left) >> p % 8 ^ word_load(&y.codes, y_left) >> q % 8) |
            word_load(&x.unknown, x_left) >> p % 8 | word_load(&y.unknown, y_left) >> q % 8;
        uint64_t after = word_load(&x.codes, p / 8 + seed_bytes) >> p % 8 ^
                         word_load(&y.codes, q / 8 + seed_bytes) >> q % 8;
        uint64_t left = (uint64_t)__builtin_clzll(before << 8 | 0x80);
        uint64_t right = (uint64_t)__builtin_ctzll(after | UINT64_C(1) << PACKED_WORD_BITS);
        kept = 2 * kept +
               ((left < (seed_farthest(seeds[k].place) + 1) * bits) & (left + right >= enough));
    }
    return kept;
}

void extend_seeds(const Finder *finder, const Seed *seeds, size_t count)
{
    const MatchSearch *search = finder->search;
    const Packed x = search->x, y = search->y;
    size_t ahead = 0, end = x.length > CACHED_SYMBOLS ? count : 0;
    for (size_t first = 0; first < count; first += EXTEND_BATCH) {
        for (; ahead < smaller(end, first + 2 * EXTEND_BATCH); ahead++)
            extend_prefetch(&x, seeds[ahead].i);
        size_t size = smaller(EXTEND_BATCH, count - first), start_count = 0;
        uint64_t kept = x.bits == BASE_BITS ? sift(search, seeds + first, size, BASE_BITS)
                                            : sift(search, seeds + first, size, x.bits);
        Cell starts[EXTEND_BATCH];
        for (; kept; kept &= kept - 1) {
            Seed seed = seeds[first + (size_t)__builtin_ctzll(kept)];
            uint64_t j = seed_row(seed.place), farthest = seed_farthest(seed.place);
            uint64_t left = packed_common_before(&x, seed.i, &y, j, farthest + 1);
            starts[start_count] = (Cell){seed.i - left, j - left};
            start_count += (left >= seed_nearest(seed.place)) & (left <= farthest);
        }
        if (start_count)
            extend_starts(finder, starts, start_count);
    }
}
