/* The dots of a dot plot. Each pixel keeps the longest match that crosses it, so that long matches
 * stand out however many short ones there are. */
#pragma once

#include "dots/dot_trace.h"
#include "plot/canvas.h"
#include "plot/picture.h"

enum { DOT_PLOT_SIDE = 720, DOT_RASTER_SIDE = DOT_PLOT_SIDE * PICTURE_SCALE };

typedef struct {
    DotTrace trace;
    uint32_t *pixels;           /* twice the length, plus 1 if reverse; top row first */
    uint64_t shown[2];          /* forward and reverse matches in the window */
    uint64_t shortest, longest; /* of those */
} DotRaster;

/* Short matches are pale. Their colour deepens with the logarithm of their length, up to `full`. */
typedef struct {
    double shortest, full, palest;
    int radius; /* of a dot, in pixels */
} DotShades;

void dot_raster_open(DotRaster *raster, const DotSpan window[INPUTS]);
void dot_raster_close(DotRaster *raster);
/* For match_reader_each_line, with the raster as the context. */
void dot_raster_add(void *context, const DotLine *line);

DotShades dot_raster_shades(const DotRaster *raster);
Colour dot_shade(const DotShades *shades, double length, bool reverse);
/* The caller destroys the image. */
cairo_surface_t *dot_raster_image(const DotRaster *raster, const DotShades *shades);
