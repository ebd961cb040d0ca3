/* Sweeps the whole matrix with vector instructions.
 *
 * The next few symbols at a cell make a 16-bit key. A tile keeps its columns' keys bit-sliced, in
 * bitmaps that fit the first-level cache, so ANDing four bitmaps compares a row with as many
 * columns as a vector has bits. A match of L symbols holds L - K + 1 keys of K symbols, so it is
 * enough to sweep one row in that many. */
#include "compare/search/extend.h"

enum { TILE_ROWS = 16384, SEED_BATCH = 64, STRIDE_LIMIT = 1 << 16 };

static unsigned key_symbols(const MatchSearch *search)
{
    return (unsigned)smaller(search->query->min_length, search->query->mode == MODE_AA ? 4 : 8);
}

static bool prepare(MatchSearch *search, Pool *pool, Error *error)
{
    (void)pool, (void)error;
    search->stride = smaller(search->query->min_length - key_symbols(search) + 1, STRIDE_LIMIT);
    search->tile_width = SWEEP_COLUMNS;
    search->tile_height = TILE_ROWS * search->stride;
    return true;
}

static inline uint16_t key_at(const Packed *text, uint64_t position, uint64_t mask)
{
    uint64_t word = bits_from(&text->codes, position * text->bits) & mask;
    return (uint16_t)(text->bits == BASE_BITS ? word : word * HASH_FACTOR >> 48);
}

static inline bool is_known(const Packed *text, uint64_t position, uint64_t mask)
{
    return !(bits_from(&text->unknown, position * text->bits) & mask);
}

static void slice_columns(Bitmaps *bitmaps, const Packed *text, Tile tile, uint64_t mask)
{
    const Packed x = *text;
    memset(bitmaps, 0, sizeof *bitmaps);
    for (uint64_t column = 0; column < tile.x_to - tile.x_from; column++) {
        if (!is_known(&x, tile.x_from + column, mask))
            continue;
        uint16_t key = key_at(&x, tile.x_from + column, mask);
#pragma GCC unroll 4
        for (unsigned i = 0; i < KEY_NIBBLES; i++)
            bitmaps->words[i][key >> 4 * i & 15][column / 64] |= UINT64_C(1) << column % 64;
    }
}

static void scan(const Finder *finder, Tile tile)
{
    const MatchSearch *search = finder->search;
    const Kernels *kernels = search->query->kernels;
    const Packed y = search->y;
    uint64_t mask = low_bits(key_symbols(search) * y.bits), stride = search->stride;
    Bitmaps bitmaps;
    slice_columns(&bitmaps, &search->x, tile, mask);
    Seed seeds[SEED_BATCH];
    size_t seed_count = 0;
    for (uint64_t first = round_up(tile.y_from, stride); first < tile.y_to;
         first += SWEEP_ROWS * stride) {
        uint16_t keys[SWEEP_ROWS], columns[SWEEP_COLUMNS];
        size_t count = 0;
        for (uint64_t row = first, end = smaller(tile.y_to, first + SWEEP_ROWS * stride); row < end;
             row += stride)
            keys[count++] = key_at(&y, row, mask);
        for (uint64_t found = kernels->sweep(&bitmaps, keys, count); found; found &= found - 1) {
            uint64_t index = (uint64_t)__builtin_ctzll(found), row = first + index * stride;
            size_t column_count =
                is_known(&y, row, mask) ? kernels->locate(&bitmaps, keys[index], columns) : 0;
            for (size_t i = 0; i < column_count; i++) {
                seeds[seed_count++] =
                    (Seed){tile.x_from + columns[i], seed_place(row, 0, stride - 1)};
                if (seed_count == SEED_BATCH) {
                    extend_seeds(finder, seeds, seed_count);
                    seed_count = 0;
                }
            }
        }
    }
    extend_seeds(finder, seeds, seed_count);
}

const Engine engine_vector = {prepare, scan, NULL};
