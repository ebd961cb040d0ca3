/* Looks rows up in the table of crowded seeds, and extends the matches that start there. */
#pragma once

#include "compare/search/crowd.h"

/* Rows from which to look for matches whose seed is crowded. */
enum { CROWD_ROWS = 256 };
typedef struct {
    uint64_t rows[CROWD_ROWS];
    size_t count;
    uint64_t next; /* after the last row that was added */
} CrowdRows;

/* Adds rows `from` to `to`, except those added before. Call it in order of rows, with a queue that
 * starts empty in each tile, and end with crowd_flush. */
void crowd_add_rows(const Crowd *crowd, const Finder *finder, Tile tile, CrowdRows *queue,
                    uint64_t from, uint64_t to);
void crowd_flush(const Crowd *crowd, const Finder *finder, Tile tile, CrowdRows *queue);
