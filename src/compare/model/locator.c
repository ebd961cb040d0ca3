#include "compare/model/locator.h"

#include "compare/runtime/arithmetic.h"

/* With many cells to an item, few of them hold a border. But they should stay in the cache. */
enum { CELLS_PER_ITEM = 32, CACHED_CELLS = 1 << 16 };

bool locator_build(Locator *locator, const void *items, size_t item_size, uint32_t count,
                   uint64_t text_length, Error *error)
{
    uint64_t wanted = larger(count, smaller(CACHED_CELLS, (count + 1ULL) * CELLS_PER_ITEM));
    *locator =
        (Locator){.shift = bit_width(text_length / wanted), .items = items, .item_size = item_size};
    uint64_t cell_count = (text_length >> locator->shift) + 2;
    if (!pages_reserve(&locator->cells, cell_count * sizeof(uint32_t), error))
        return false;
    uint32_t *cells = locator->cells.start, item = 0;
    for (uint64_t cell = 0; cell < cell_count; cell++) {
        while (item + 1 < count && locator_start_of(locator, item + 1) <= cell << locator->shift)
            item++;
        cells[cell] = item;
    }
    return true;
}
