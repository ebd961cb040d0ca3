/* Which cells of a dot plot a match crosses. */
#pragma once

#include "dots/dot_match.h"

typedef struct {
    DotSpan window[INPUTS]; /* what the grid shows; not empty */
    int size;               /* cells along each side */
    /* `share` is how much of the way across the cell the match goes, from 0 to 1. */
    void (*mark)(void *context, const DotLine *line, int a, int b, double share);
    void *context;
} DotTrace;

/* False if the match lies outside the window. */
bool dot_trace(const DotTrace *trace, const DotLine *line);
