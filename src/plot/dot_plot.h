#pragma once

#include "plot/dot_raster.h"
#include "record/matches.h"

/* Opens the canvas, and draws the raster on it with a title, a legend, axes and record borders. */
void dot_plot_draw(Canvas *canvas, const MatchReader *result, const DotRaster *raster);
