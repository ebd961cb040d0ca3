/* The baseline: a plain loop that visits every cell and compares a byte at a time. */
#include "compare/search/extend.h"

enum {
    WIDTH = 4096,
    HEIGHT = 4 * TILE_ALIGNMENT,
    LOOKAHEAD = 32, /* longer matches are finished by the extension that all engines share */
};

static bool prepare(MatchSearch *search, Pool *pool, Error *error)
{
    (void)pool, (void)error;
    search->stride = 1;
    search->tile_width = WIDTH;
    search->tile_height = HEIGHT;
    return true;
}

/* Writes a byte for each symbol, starting one before `from`. The two texts use different bytes for
 * an unknown symbol, so that those never match. */
static void unpack(const Packed *text, uint64_t from, uint64_t to, uint8_t unknown, uint8_t *bytes)
{
    for (uint64_t position = from - 1; position < to + LOOKAHEAD; position++) {
        unsigned symbol = packed_symbol(text, position);
        *bytes++ = symbol == SYMBOL_UNKNOWN ? unknown : (uint8_t)symbol;
    }
}

static void scan(const Finder *finder, Tile tile)
{
    const MatchSearch *search = finder->search;
    uint8_t x[1 + WIDTH + LOOKAHEAD] = {0}, y[1 + HEIGHT + LOOKAHEAD] = {0};
    unpack(&search->x, tile.x_from, tile.x_to, 0xfe, x);
    unpack(&search->y, tile.y_from, tile.y_to, 0xff, y);
    size_t enough = smaller(search->query->min_length, LOOKAHEAD);
    for (size_t j = 1; tile.y_from + j <= tile.y_to; j++)
        for (size_t i = 1; tile.x_from + i <= tile.x_to; i++) {
            if (x[i] != y[j] || x[i - 1] == y[j - 1])
                continue;
            size_t length = 1;
            while (length < enough && x[i + length] == y[j + length])
                length++;
            if (length == enough)
                extend_starts(finder, &(Cell){tile.x_from + i - 1, tile.y_from + j - 1}, 1);
        }
}

const Engine engine_byte = {prepare, scan, NULL};
