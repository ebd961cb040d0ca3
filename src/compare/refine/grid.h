/* Recent matches by cell, for a sweep that only moves forward. They drop out as they expire, so
 * memory follows how many are alive at once. */
#pragma once

#include "compare/model/match.h"
#include "compare/runtime/pages.h"

typedef struct {
    uint64_t cell, expires, id;
    Match match;
    uint32_t next; /* in its list; items count from 1 */
} GridItem;

/* Starts zeroed. */
typedef struct {
    uint64_t now; /* an item is alive until this passes its `expires` */
    Pages items, lists;
    uint32_t count;
    unsigned room_bits;
} Grid;

typedef struct {
    const Grid *grid;
    uint64_t cell;
    uint32_t *link;
} GridWalk;

bool grid_add(Grid *grid, GridItem item, Error *error);
void grid_free(Grid *grid);

GridWalk grid_walk(Grid *grid, uint64_t cell);
/* The next live item of the cell, or NULL. */
const GridItem *grid_next(GridWalk *walk);
