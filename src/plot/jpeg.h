#pragma once

#include <cairo.h>
#include <stdio.h>

#include "base/error.h"

/* `image` is an RGB24 image surface. */
bool jpeg_write(FILE *file, cairo_surface_t *image, Error *error);
