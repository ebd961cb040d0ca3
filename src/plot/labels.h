/* Puts labels beside points, where they hide the least. */
#pragma once

#include "plot/pen.h"

typedef struct {
    double left, top, right, bottom;
    double worth; /* what it costs to cover this */
} Box;

typedef struct {
    const Axis *x, *y;
    Box *taken;
    size_t count, capacity;
} Labels;

/* Labels should stay clear of these points and, if `joined`, of the line through them. */
void labels_avoid(Labels *labels, const Point *points, size_t count, bool joined);
/* Leaves the label out if it would cover another. */
void labels_put(Labels *labels, Canvas *canvas, Point point, const char *text);
void labels_free(Labels *labels);
