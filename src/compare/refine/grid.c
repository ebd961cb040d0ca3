#include "compare/refine/grid.h"

#include <string.h>

#include "compare/runtime/arithmetic.h"

static uint32_t *list_of(const Grid *grid, uint64_t cell)
{
    return (uint32_t *)grid->lists.start + (cell * HASH_FACTOR >> (64 - grid->room_bits));
}

static void link_item(Grid *grid, GridItem item)
{
    uint32_t *list = list_of(grid, item.cell);
    item.next = *list;
    ((GridItem *)grid->items.start)[grid->count] = item;
    *list = ++grid->count;
}

/* Drops what has expired, and leaves at least half of the room free. */
static bool make_room(Grid *grid, Error *error)
{
    GridItem *items = grid->items.start;
    uint32_t alive = 0;
    for (uint32_t i = 0; i < grid->count; i++)
        if (items[i].expires >= grid->now)
            items[alive++] = items[i];
    grid->room_bits = (unsigned)larger(8, bit_width(alive) + 1);
    size_t room = (size_t)1 << grid->room_bits;
    if (room > UINT32_MAX)
        return error_set(error, "over a billion matches overlap: raise -l");
    if (!pages_reserve(&grid->items, room * sizeof *items, error) ||
        !pages_reserve(&grid->lists, room * sizeof(uint32_t), error))
        return false;
    memset(grid->lists.start, 0, room * sizeof(uint32_t));
    for (grid->count = 0; grid->count < alive;)
        link_item(grid, ((GridItem *)grid->items.start)[grid->count]);
    return true;
}

bool grid_add(Grid *grid, GridItem item, Error *error)
{
    if ((!grid->room_bits || grid->count >> grid->room_bits) && !make_room(grid, error))
        return false;
    link_item(grid, item);
    return true;
}

void grid_free(Grid *grid)
{
    pages_free(&grid->items);
    pages_free(&grid->lists);
}

GridWalk grid_walk(Grid *grid, uint64_t cell)
{
    return (GridWalk){grid, cell, grid->count ? list_of(grid, cell) : NULL};
}

const GridItem *grid_next(GridWalk *walk)
{
    while (walk->link && *walk->link) {
        GridItem *item = (GridItem *)walk->grid->items.start + *walk->link - 1;
        if (item->expires < walk->grid->now) {
            *walk->link = item->next;
            continue;
        }
        walk->link = &item->next;
        if (item->cell == walk->cell)
            return item;
    }
    return NULL;
}
