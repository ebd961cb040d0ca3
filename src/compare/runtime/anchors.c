/* Anchors are minimizers that can be found for 64 windows at once. Each position gets a
 * pseudo-random bit from the bases there. Its rank is the number of zero bits that follow its one
 * bit, within limits, and a window's anchor is its first position of the highest rank. */
#include <endian.h>
#include <string.h>
#ifdef __BMI__
#include <immintrin.h>
#endif

#include "compare/runtime/arithmetic.h"
#include "compare/runtime/kernel_names.h"

#if defined __AVX512VBMI2__
enum { LANES = 8 };
#elif defined __AVX2__
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif
typedef uint64_t Words __attribute__((vector_size(8 * LANES)));

enum { RANKS = 5, ANCHOR_WORDS = ANCHOR_BATCH / 64 };

static inline Words load_words(const void *from)
{
    Words words;
    memcpy(&words, from, sizeof words);
    return words;
}

static inline void store_words(uint64_t *to, Words words)
{
    memcpy(to, &words, sizeof words);
}

/* The bits of eight positions, each from its own code and the fourth one after. */
static inline uint8_t scramble(const uint8_t *codes)
{
    uint16_t here, later;
    memcpy(&here, codes, sizeof here);
    memcpy(&later, codes + 1, sizeof later);
    uint16_t bits = (le16toh(here) >> 1 ^ le16toh(later)) & 0x5555;
    bits = (bits | bits >> 1) & 0x3333;
    bits = (bits | bits >> 2) & 0x0f0f;
    return (uint8_t)(bits | bits >> 4);
}

/* A set of positions: those at which a word's windows start, and the next 64. */
typedef struct {
    Words low, high;
} Span;

/* The windows that hold a position of the set. */
static inline Words windows_with(Span set, unsigned window, unsigned doublings)
{
    Words windows = set.low;
#pragma GCC unroll 5
    for (unsigned i = 0; i < doublings; i++)
        windows |= windows >> (1U << i);
    windows |= windows >> (window - (1U << doublings));
    return windows | (set.high | -set.high) << (65 - window);
}

/* Adds to `chosen` the first position of the set in each of the windows. An addition finds them:
 * its carry runs from a window's start through the gap in the set. */
static inline void choose_first(Span set, Words windows, Span *chosen)
{
    Words gaps = ~set.low, starts = windows & gaps, sum = gaps + starts;
    Words carry = (starts | (gaps & ~sum)) >> 63;
    chosen->low |= (sum | windows) & set.low;
    chosen->high |= (~set.high + carry) & set.high;
}

/* Returns the windows after which the anchor changes, because it drops out or a better one enters.
 */
ALWAYS_INLINE Words choose_anchors(Span bits, unsigned window, unsigned doublings, Span *chosen)
{
    unsigned lowest_rank = doublings > 3 ? doublings - 3 : 1;
    Span set = {~(Words){0}, ~(Words){0}}, better = bits;
    Words windows = ~(Words){0}, last = {0};
#pragma GCC unroll 8
    for (unsigned rank = 1; rank < lowest_rank + RANKS; rank++) {
        better.low &= ~(bits.low >> rank | bits.high << (64 - rank));
        better.high &= ~(bits.high >> rank);
        if (rank < lowest_rank)
            continue;
        Words with_better = windows_with(better, window, doublings);
        choose_first(set, windows & ~with_better, chosen);
        last |= windows & ~with_better &
                (set.low | better.low >> window | better.high << (64 - window));
        set = better;
        windows = with_better;
    }
    choose_first(set, windows, chosen);
    return last | (windows & set.low);
}

#ifdef __AVX512VBMI2__
/* Writes the offset of each bit of a word, plus `base`, and may write up to 64 numbers. */
ALWAYS_INLINE void list_word(uint64_t word, unsigned base, unsigned usual, uint16_t *offsets)
{
    (void)usual;
    const Words counting =
        0x0706050403020100 + (Words){0, 1, 2, 3, 4, 5, 6, 7} * 0x0808080808080808;
    __m512i found = _mm512_maskz_compress_epi8(word, (__m512i)counting);
    __m512i bases = _mm512_set1_epi16((short)base);
    __m256i half = _mm512_castsi512_si256(found);
    _mm512_storeu_si512(offsets, _mm512_add_epi16(_mm512_cvtepu8_epi16(half), bases));
    if (__builtin_popcountll(word) > 32) {
        half = _mm512_extracti64x4_epi64(found, 1);
        _mm512_storeu_si512(offsets + 32, _mm512_add_epi16(_mm512_cvtepu8_epi16(half), bases));
    }
}
#else
/* Any number if the word is zero. */
static inline unsigned lowest_bit(uint64_t word)
{
#ifdef __BMI__
    return (unsigned)_tzcnt_u64(word);
#else
    return (unsigned)__builtin_ctzll(word | UINT64_C(1) << 63);
#endif
}

/* Writing the `usual` number at a time spares most words a mispredicted branch. */
ALWAYS_INLINE void list_word(uint64_t word, unsigned base, unsigned usual, uint16_t *offsets)
{
    do {
#pragma GCC unroll 16
        for (unsigned k = 0; k < usual; k++, word &= word - 1)
            *offsets++ = (uint16_t)(base + lowest_bit(word));
    } while (word);
}
#endif

ALWAYS_INLINE size_t list_bits(const uint64_t *words, size_t count, unsigned usual,
                               uint16_t *offsets)
{
    size_t listed = 0;
    for (unsigned i = 0; i < count; i++) {
        list_word(words[i], 64 * i, usual, offsets + listed);
        listed += (size_t)__builtin_popcountll(words[i]);
    }
    return listed;
}

/* `doublings` is a constant, so that the loops unroll: the window is 1 << doublings, or up to twice
 * that. */
ALWAYS_INLINE size_t anchors_of(const uint64_t *bits, size_t words, unsigned window,
                                unsigned doublings, bool with_last, Anchors *anchors)
{
    uint64_t chosen[ANCHOR_WORDS + LANES], spilled[ANCHOR_WORDS + LANES], last[ANCHOR_WORDS];
    for (size_t i = 0; i < words; i += LANES) {
        Span found = {{0}, {0}}, span = {load_words(bits + i), load_words(bits + i + 1)};
        store_words(last + i, choose_anchors(span, window, doublings, &found));
        store_words(chosen + i, found.low);
        store_words(spilled + i, found.high);
    }
    chosen[words] = 0;
    for (size_t i = 0; i < words; i++)
        chosen[i + 1] |= spilled[i];
    last[words - 1] |= 1ULL << 63;
    unsigned usual = doublings == 5 ? 5 : doublings == 4 ? 9 : 16;
    if (with_last)
        list_bits(last, words, usual, anchors->last_windows);
    return list_bits(chosen, words + 1, usual, anchors->positions);
}

size_t FOR_THIS_SET(find_anchors)(const uint8_t *codes, size_t words, unsigned window,
                                  bool with_last, Anchors *anchors)
{
    union {
        uint8_t bytes[8 * (ANCHOR_WORDS + LANES)];
        uint64_t words[ANCHOR_WORDS + LANES];
    } bits;
    size_t count = (words + 2 * LANES - 1) / LANES * LANES;
    for (size_t i = 0; i < 8 * count; i++)
        bits.bytes[BYTE_ORDER == BIG_ENDIAN ? i ^ 7 : i] = scramble(codes + 2 * i);
    return window >= 32   ? anchors_of(bits.words, words, window, 5, with_last, anchors)
           : window >= 16 ? anchors_of(bits.words, words, window, 4, with_last, anchors)
                          : anchors_of(bits.words, words, window, 3, with_last, anchors);
}
