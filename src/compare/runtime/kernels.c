#include "compare/runtime/kernels.h"

#include <endian.h>
#include <stdbool.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#include "compare/runtime/kernel_names.h"

#if defined __AVX512VBMI2__
#define INSTRUCTION_SET "AVX-512"
#elif defined __AVX2__
#define INSTRUCTION_SET "AVX2"
#elif defined __SSE2__
#define INSTRUCTION_SET "SSE2"
#elif defined __VSX__
#define INSTRUCTION_SET "VSX"
#elif defined __ARM_NEON
#define INSTRUCTION_SET "NEON"
#else
#define INSTRUCTION_SET "generic"
#endif

#ifdef __AVX2__
enum { WIDTH = 32 };
#else
enum { WIDTH = 16 };
#endif

enum { LANES = WIDTH / 8 };

typedef int8_t Bytes __attribute__((vector_size(WIDTH)));
typedef uint64_t Words __attribute__((vector_size(WIDTH), may_alias));

/* How many lanes of a comparison are true before the first false one. */
static inline unsigned leading_true(Bytes lanes)
{
#if defined __AVX2__
    return (unsigned)__builtin_ctzll(~(uint64_t)(uint32_t)_mm256_movemask_epi8((__m256i)lanes));
#elif defined __SSE2__
    return (unsigned)__builtin_ctz(~(unsigned)_mm_movemask_epi8((__m128i)lanes));
#else
    Words wrong = ~(Words)lanes;
    for (unsigned i = 0; i < WIDTH / 8; i++)
        if (wrong[i])
            return 8 * i + (unsigned)__builtin_ctzll(le64toh(wrong[i])) / 8;
    return WIDTH;
#endif
}

static inline bool any_set(Words words)
{
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)words, (__m256i)words);
#else
    return words[0] | words[1];
#endif
}

/* Copies a vector of letters in upper case, and says which of them are bases. */
static inline Bytes copy_vector(const uint8_t *in, uint8_t *out)
{
    Bytes bytes;
    memcpy(&bytes, in, WIDTH);
    bytes &= ~0x20;
    memcpy(out, &bytes, WIDTH);
    return ((bytes | 2) == 'C') | (bytes == 'G') | ((bytes | 1) == 'U') | (bytes == 'N');
}

/* Copies lines for as long as they hold just `width` bases. Knowing where each line starts lets the
 * processor work on several at once. */
static inline void copy_even_lines(Cursor *cursor, size_t width)
{
    while ((size_t)(cursor->end - cursor->in) > width && cursor->in[width] == '\n') {
        Bytes valid = copy_vector(cursor->in + width - WIDTH, cursor->out + width - WIDTH);
        for (size_t done = 0; done < width - WIDTH; done += WIDTH)
            valid &= copy_vector(cursor->in + done, cursor->out + done);
        if (any_set(~(Words)valid))
            return;
        cursor->in += width + 1;
        cursor->out += width;
        cursor->lines++;
    }
}

/* The byte at `end` must be zero, to stop the loop. */
static void copy_bases(Cursor *shared)
{
    Cursor cursor = *shared;
    for (const uint8_t *line = cursor.in;;) {
        unsigned count = leading_true(copy_vector(cursor.in, cursor.out));
        if (count == WIDTH) {
            cursor.in += WIDTH;
            cursor.out += WIDTH;
            continue;
        }
        cursor.in += count;
        cursor.out += count;
        size_t width = (size_t)(cursor.in - line);
        if (*cursor.in == '\r' && cursor.in[1] == '\n')
            cursor.in++;
        if (*cursor.in != '\n')
            break;
        cursor.in++;
        cursor.lines++;
        if (width >= WIDTH)
            copy_even_lines(&cursor, width);
        line = cursor.in;
    }
    *shared = cursor;
}

/* The compiler turns the next three loops into vector code. */

/* Bits 1 and 2 of a letter are its code. One multiplication gathers four codes in the top byte. */
static inline void gather_codes(const uint8_t *restrict letters, size_t size, uint8_t *restrict out,
                                unsigned shift, uint32_t mask, uint32_t factor)
{
    for (size_t i = 0; i < size; i++) {
        uint32_t four;
        memcpy(&four, letters + 4 * i, sizeof four);
        out[i] = (uint8_t)((le32toh(four) >> shift & mask) * factor >> 24);
    }
}

/* Of the letters that can occur, only N has bit 3. */
static inline bool has_unknown(const uint8_t *letters, size_t count)
{
    uint8_t all = 0;
    for (size_t i = 0; i < count; i++)
        all |= letters[i];
    return all & 8;
}

static inline unsigned count_unknown(const uint8_t *letters, size_t count)
{
    unsigned total = 0;
    for (size_t i = 0; i < count; i++)
        total += letters[i] >> 3 & 1;
    return total;
}

static uint64_t pack_bases(const uint8_t *letters, size_t size, uint8_t *codes, uint8_t *unknown)
{
    enum { CHUNK = 1024, GATHER = 0x01041040 };
    uint64_t unknown_count = 0;
    for (size_t done = 0; done < size; done += CHUNK) {
        size_t part = size - done < CHUNK ? size - done : CHUNK;
        const uint8_t *from = letters + 4 * done;
        gather_codes(from, part, codes + done, 1, 0x03030303, GATHER);
        /* Pages of the unknown stream that are never written take no memory. */
        if (has_unknown(from, 4 * part)) {
            gather_codes(from, part, unknown + done, 3, 0x01010101, 3 * GATHER);
            /* Vary the codes of unknown bases: if all were equal, each would be an anchor. */
            for (size_t i = 0; i < part; i++)
                codes[done + i] ^= unknown[done + i] & (uint8_t)(i * 157);
            unknown_count += count_unknown(from, 4 * part);
        }
    }
    return unknown_count;
}

enum { ROW_VECTORS = SWEEP_COLUMNS / 8 / WIDTH };

/* Which of a vector's worth of columns have the key. */
static inline Words equal_columns(const Bitmaps *bitmaps, unsigned key, unsigned vector)
{
    return ((const Words *)bitmaps->words[0][key & 15])[vector] &
           ((const Words *)bitmaps->words[1][key >> 4 & 15])[vector] &
           ((const Words *)bitmaps->words[2][key >> 8 & 15])[vector] &
           ((const Words *)bitmaps->words[3][key >> 12])[vector];
}

static uint64_t sweep(const Bitmaps *bitmaps, const uint16_t *keys, size_t count)
{
    uint64_t found = 0;
    for (size_t row = count; row-- > 0;) {
        Words equal = {0};
#pragma GCC unroll 32
        for (unsigned i = 0; i < ROW_VECTORS; i++)
            equal |= equal_columns(bitmaps, keys[row], i);
        found = 2 * found + any_set(equal);
    }
    return found;
}

static size_t locate(const Bitmaps *bitmaps, unsigned key, uint16_t *columns)
{
    Words equal[ROW_VECTORS], used = {0}, lane_bits;
    for (unsigned lane = 0; lane < LANES; lane++)
        lane_bits[lane] = 1U << lane;
#pragma GCC unroll 32
    for (unsigned i = 0; i < ROW_VECTORS; i++) {
        equal[i] = equal_columns(bitmaps, key, i);
        used |= (Words)(equal[i] != 0) & lane_bits << LANES * i;
    }
    uint64_t used_words = 0;
    for (unsigned lane = 0; lane < LANES; lane++)
        used_words |= used[lane];
    size_t count = 0;
    for (; used_words; used_words &= used_words - 1) {
        unsigned word = (unsigned)__builtin_ctzll(used_words);
        for (uint64_t bits = equal[word / LANES][word % LANES]; bits; bits &= bits - 1)
            columns[count++] = (uint16_t)(64 * word + (unsigned)__builtin_ctzll(bits));
    }
    return count;
}

const Kernels FOR_THIS_SET(kernels) = {INSTRUCTION_SET, copy_bases, pack_bases,
                                       sweep,           locate,     FOR_THIS_SET(find_anchors)};
