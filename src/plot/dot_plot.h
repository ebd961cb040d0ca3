#pragma once

#include "dots/dot_mode.h"
#include "dots/draft_layout.h"
#include "plot/dot_raster.h"

typedef struct {
    const MatchReader *result;
    const DotRaster *raster;
    const DotMode *mode; /* NULL if it is not known */
    DraftLayout layout;
    DotShades shades;
    cairo_surface_t *image; /* of the raster */
} DotPlot;

/* A Painter of a DotPlot: the dots, with a title, a legend, axes and record borders. */
void dot_plot_paint(Canvas *canvas, const void *subject);
