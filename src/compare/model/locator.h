/* Finds the record or lane that holds a position, mostly without a search. The text is cut into
 * equal cells, and each cell knows the item in which it starts. */
#pragma once

#include "compare/runtime/pages.h"

typedef struct {
    Pages cells;
    unsigned shift; /* from a position to its cell */
    const char *items;
    size_t item_size;
} Locator;

/* Each item begins with its start, a uint64_t. The starts rise, and the items must not move. */
bool locator_build(Locator *locator, const void *items, size_t item_size, uint32_t count,
                   uint64_t text_length, Error *error);

static inline uint64_t locator_start_of(const Locator *locator, uint32_t item)
{
    return *(const uint64_t *)(locator->items + item * locator->item_size);
}

/* The last item that starts at or before a position of the text. */
static inline uint32_t locator_find(const Locator *locator, uint64_t position)
{
    const uint32_t *cell = (const uint32_t *)locator->cells.start + (position >> locator->shift);
    uint32_t first = cell[0];
    for (uint32_t count = cell[1] - first + 1; count > 1; count -= count / 2)
        first += locator_start_of(locator, first + count / 2) <= position ? count / 2 : 0;
    return first;
}
