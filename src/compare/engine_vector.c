/* Sweeps the whole matrix with vector instructions.
 *
 * The next few symbols at a cell make a 16-bit key. A tile keeps its columns' keys bit-sliced, in
 * bitmaps that fit the first-level cache, so ANDing four bitmaps compares a row with as many
 * columns as a vector has bits. A match of L symbols holds L - K + 1 keys of K symbols, so it is
 * enough to sweep one row in that many. */
#include "compare/extend.h"

enum { TILE_ROWS = 16384, BATCH = 512, STRIDE_LIMIT = 1 << 16 };

static unsigned key_symbols(const Search *search)
{
    return (unsigned)smaller(search->query->min_length, search->query->mode == MODE_AA ? 4 : 8);
}

static bool prepare(Search *search, Pool *pool, Error *error)
{
    (void)pool, (void)error;
    search->stride = smaller(search->query->min_length - key_symbols(search) + 1, STRIDE_LIMIT);
    search->tile_width = SWEEP_COLUMNS;
    search->tile_height = TILE_ROWS * search->stride;
    return true;
}

/* False if a symbol of the key is unknown. */
static inline bool read_key(const Packed *text, uint64_t position, uint64_t mask, uint16_t *key)
{
    uint64_t bit = position * text->bits, word = bits_from(&text->codes, bit) & mask;
    *key = (uint16_t)(text->bits == BASE_BITS ? word : word * HASH_FACTOR >> 48);
    return !(bits_from(&text->unknown, bit) & mask);
}

static void slice_columns(Bitmaps *bitmaps, const Packed *x, Tile tile, uint64_t mask)
{
    memset(bitmaps, 0, sizeof *bitmaps);
    for (uint64_t column = 0; column < tile.x_to - tile.x_from; column++) {
        uint16_t key;
        if (!read_key(x, tile.x_from + column, mask, &key))
            continue;
#pragma GCC unroll 4
        for (unsigned i = 0; i < KEY_NIBBLES; i++)
            bitmaps->words[i][key >> 4 * i & 15][column / 64] |= UINT64_C(1) << column % 64;
    }
}

static void extend_row(const Finder *finder, const Bitmaps *bitmaps, uint64_t x_from, uint64_t row,
                       uint16_t key)
{
    uint64_t equal[SWEEP_WORDS], nonzero = 0;
    for (unsigned i = 0; i < SWEEP_WORDS; i++)
        equal[i] = bitmaps->words[0][key & 15][i] & bitmaps->words[1][key >> 4 & 15][i] &
                   bitmaps->words[2][key >> 8 & 15][i] & bitmaps->words[3][key >> 12][i];
    for (unsigned i = SWEEP_WORDS; i-- > 0;)
        nonzero = 2 * nonzero + (equal[i] != 0);
    for (; nonzero; nonzero &= nonzero - 1) {
        uint64_t word = (uint64_t)__builtin_ctzll(nonzero);
        for (uint64_t bits = equal[word]; bits; bits &= bits - 1)
            extend_seed(finder, x_from + 64 * word + (uint64_t)__builtin_ctzll(bits), row);
    }
}

static void scan(const Finder *finder, Tile tile)
{
    const Search *search = finder->search;
    const Packed y = search->y;
    uint64_t mask = low_bits(key_symbols(search) * y.bits), stride = search->stride;
    Bitmaps bitmaps;
    slice_columns(&bitmaps, &search->x, tile, mask);
    for (uint64_t row = round_up(tile.y_from, stride); row < tile.y_to;) {
        uint16_t keys[BATCH], found[BATCH];
        uint64_t rows[BATCH];
        size_t count = 0;
        for (uint64_t end = smaller(tile.y_to, row + BATCH * stride); row < end; row += stride) {
            rows[count] = row;
            count += read_key(&y, row, mask, &keys[count]);
        }
        count = search->query->kernels->sweep(&bitmaps, keys, count, found);
        for (size_t i = 0; i < count; i++)
            extend_row(finder, &bitmaps, tile.x_from, rows[found[i]], keys[found[i]]);
    }
}

const Engine engine_vector = {prepare, scan, NULL};
