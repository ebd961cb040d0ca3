/* Symbols of 2 to 5 bits each, end to end, so that one XOR compares a word of them.
 *
 * A second stream of the same shape has all the bits of a symbol set where it is unknown. Unknown
 * symbols match nothing. They also separate records and line both ends, so no loop checks bounds.
 */
#pragma once

#include <endian.h>
#include <string.h>

#include "compare/runtime/arithmetic.h"
#include "compare/runtime/pages.h"

enum {
    PACKED_MARGIN = 64,    /* unknown symbols at each end */
    PACKED_WORD_BITS = 56, /* what one load holds, wherever in a byte it starts */
    SYMBOL_UNKNOWN = 31,
};

typedef struct {
    Pages codes, unknown;
    uint64_t length; /* with the margins */
    unsigned bits;
} Packed;

bool packed_has_room(const Packed *text, uint64_t length);
bool packed_reserve(Packed *text, uint64_t length, Error *error);
void packed_free(Packed *text);
/* Sets a symbol that is still zero. */
void packed_put(Packed *text, uint64_t position, unsigned symbol);
/* Adds PACKED_MARGIN unknown symbols. */
bool packed_add_margin(Packed *text, Error *error);

static inline uint64_t word_load(const Pages *stream, uint64_t byte)
{
    uint64_t word;
    memcpy(&word, (const uint8_t *)stream->start + byte, sizeof word);
    return le64toh(word);
}

/* The stream from `bit` on, in the low end of the word. */
static inline uint64_t bits_from(const Pages *stream, uint64_t bit)
{
    return word_load(stream, bit / 8) >> bit % 8;
}

/* The stream up to `bit`, in the high end of the word. */
static inline uint64_t bits_before(const Pages *stream, uint64_t bit)
{
    return word_load(stream, (bit + 7) / 8 - 8) << -bit % 8;
}

static inline unsigned packed_symbol(const Packed *text, uint64_t position)
{
    uint64_t bit = position * text->bits;
    if (bits_from(&text->unknown, bit) & 1)
        return SYMBOL_UNKNOWN;
    return (unsigned)(bits_from(&text->codes, bit) & low_bits(text->bits));
}

/* The 32 two-bit symbols of a word, last first. */
static inline uint64_t packed_reverse_bases(uint64_t word)
{
    word = __builtin_bswap64(word);
    word = (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
    return (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
}

/* A byte for each of `count` symbols. */
static inline void packed_unpack(const Packed *text, uint64_t from, size_t count, uint8_t *symbols)
{
    unsigned bits = text->bits;
    for (size_t done = 0; done < count;) {
        uint64_t codes = bits_from(&text->codes, (from + done) * bits);
        uint64_t unknown = bits_from(&text->unknown, (from + done) * bits);
        for (unsigned used = bits; used <= PACKED_WORD_BITS && done < count; used += bits) {
            symbols[done++] = unknown & 1 ? SYMBOL_UNKNOWN : (uint8_t)(codes & low_bits(bits));
            codes >>= bits;
            unknown >>= bits;
        }
    }
}

/* The most symbols in one word. */
static inline unsigned packed_word_symbols(const Packed *text)
{
    return PACKED_WORD_BITS / text->bits;
}

static inline uint64_t bits_to_symbols(uint64_t count, unsigned bits)
{
    return bits == 2 ? count / 2 : count / bits;
}

/* A hash of `size` bits of codes from `bit` on. Its high bits are the well mixed ones. */
static inline uint64_t packed_hash(const Packed *text, uint64_t bit, uint64_t size)
{
    uint64_t hash = 0;
    for (; size > PACKED_WORD_BITS; size -= PACKED_WORD_BITS, bit += PACKED_WORD_BITS) {
        hash = (hash + (bits_from(&text->codes, bit) & low_bits(PACKED_WORD_BITS))) * HASH_FACTOR;
        hash = hash << 32 | hash >> 32;
    }
    return (hash + (bits_from(&text->codes, bit) & low_bits((unsigned)size))) * HASH_FACTOR;
}

/* Whether `size` bits from `bit` on hold no unknown symbol. */
static inline bool packed_is_known(const Packed *text, uint64_t bit, uint64_t size)
{
    for (; size > PACKED_WORD_BITS; size -= PACKED_WORD_BITS, bit += PACKED_WORD_BITS)
        if (bits_from(&text->unknown, bit) & low_bits(PACKED_WORD_BITS))
            return false;
    return !(bits_from(&text->unknown, bit) & low_bits((unsigned)size));
}

/* Where the words that start at bits p and q fail to match. */
static inline uint64_t packed_differ_from(const Packed *x, uint64_t p, const Packed *y, uint64_t q)
{
    return (bits_from(&x->codes, p) ^ bits_from(&y->codes, q)) | bits_from(&x->unknown, p) |
           bits_from(&y->unknown, q);
}

/* How many symbols, up to `limit`, match from x[i] and y[j] on. */
static inline uint64_t packed_common_after(const Packed *x, uint64_t i, const Packed *y, uint64_t j,
                                           uint64_t limit)
{
    unsigned bits = x->bits;
    for (uint64_t done = 0; done < limit * bits; done += PACKED_WORD_BITS) {
        uint64_t differ = packed_differ_from(x, i * bits + done, y, j * bits + done);
        if (differ << (64 - PACKED_WORD_BITS))
            return smaller(limit, bits_to_symbols(done + (unsigned)__builtin_ctzll(differ), bits));
    }
    return limit;
}

/* Where the words that end at bits p and q fail to match. */
static inline uint64_t packed_differ_before(const Packed *x, uint64_t p, const Packed *y,
                                            uint64_t q)
{
    return (bits_before(&x->codes, p) ^ bits_before(&y->codes, q)) | bits_before(&x->unknown, p) |
           bits_before(&y->unknown, q);
}

/* How many symbols, up to `limit`, match just before x[i] and y[j]. */
static inline uint64_t packed_common_before(const Packed *x, uint64_t i, const Packed *y,
                                            uint64_t j, uint64_t limit)
{
    unsigned bits = x->bits;
    for (uint64_t done = 0; done < limit * bits; done += PACKED_WORD_BITS) {
        uint64_t differ = packed_differ_before(x, i * bits - done, y, j * bits - done);
        if (differ >> (64 - PACKED_WORD_BITS))
            return smaller(limit, bits_to_symbols(done + (unsigned)__builtin_clzll(differ), bits));
    }
    return limit;
}
