/* From an engine's seeds to matches in the store. */
#pragma once

#include "compare/search/search.h"

typedef struct {
    uint64_t i, j; /* in x and y */
} Cell;

enum { EXTEND_BATCH = 64 };

/* Keeps the matches that start at up to EXTEND_BATCH cells, if they are long enough. */
void extend_starts(const Finder *finder, const Cell *starts, size_t count);

/* Starts loading the symbols of x from a word before a column to three words after. */
ALWAYS_INLINE void extend_prefetch(const Packed *x, uint64_t column)
{
    uint64_t byte = column * x->bits / 8;
    __builtin_prefetch((const char *)x->codes.start + byte - 8);
    __builtin_prefetch((const char *)x->codes.start + byte + 22);
    __builtin_prefetch((const char *)x->unknown.start + byte - 8);
    __builtin_prefetch((const char *)x->unknown.start + byte + 22);
}

/* A match holds many seeds, but only one is to report it, whichever tiles it crosses. So each seed
 * answers for the matches that start from `nearest` to `farthest` symbols before it. */
typedef struct {
    uint64_t i, place; /* the column; and the rest in one word, which is quick to copy */
} Seed;

static inline uint64_t seed_place(uint64_t row, uint64_t nearest, uint64_t farthest)
{
    return row << 24 | nearest << 16 | farthest;
}

static inline uint64_t seed_row(uint64_t place)
{
    return place >> 24;
}

static inline uint64_t seed_nearest(uint64_t place)
{
    return (uint8_t)(place >> 16);
}

static inline uint64_t seed_farthest(uint64_t place)
{
    return (uint16_t)place;
}

void extend_seeds(const Finder *finder, const Seed *seeds, size_t count);
