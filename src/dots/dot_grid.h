/* The matches of a comparison, reduced to a grid that a terminal can show. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { DOT_GRID_SIZE = 256, DOT_FORWARD = 1, DOT_REVERSE = 2 };

typedef struct DotGrid {
    char name_a[64], name_b[64];
    uint64_t length_a, length_b, matches;
    uint8_t strands[DOT_GRID_SIZE][DOT_GRID_SIZE]; /* [B][A]: the strands whose matches cross it */
    uint8_t weight[DOT_GRID_SIZE][DOT_GRID_SIZE];  /* 0 to 255: how much of the cell is matched */
} DotGrid;

/* Reads the result in a file, from its start. Leaves `fd` open. */
bool dot_grid_read(DotGrid *grid, int fd, Error *error);
