/* The borders and names of one input's records, on a dot plot. */
#pragma once

#include "dots/contigs.h"
#include "plot/axis.h"

typedef struct {
    const ContigList *contigs;
    DotSpan window;
    int side;
} DotRecords;

/* How far the names reach from the frame. */
double dot_records_reach(const Canvas *canvas, const DotRecords *records);
/* Returns how many records in the window are too short for borders of their own. */
size_t dot_records_draw(Canvas *canvas, const DotRecords *records, const Axis *x, const Axis *y);
