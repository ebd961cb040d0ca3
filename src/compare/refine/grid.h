/* A hash table of matches by cell number, for a sweep along B. A match is forgotten once the sweep
 * has passed its expiry, so the table holds only those that are still of use. */
#pragma once

#include "compare/model/match.h"
#include "compare/runtime/pages.h"

typedef struct {
    uint64_t cell, expires, id;
    Match match;
    uint32_t next; /* the next item of its hash list, counted from 1; or 0 */
} GridItem;

/* Starts zeroed. */
typedef struct {
    uint64_t now; /* an item is alive until this passes its `expires` */
    Pages items, lists;
    uint32_t count;
    unsigned room_bits; /* there is room for 2^room_bits items */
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
