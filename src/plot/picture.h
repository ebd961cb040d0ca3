/* Writes a drawing as a JPEG or SVG file, which appears only when complete. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "plot/canvas.h"

/* Pixels of a JPEG for each unit of the drawing. */
enum { PICTURE_SCALE = 2 };

typedef enum { PICTURE_UNKNOWN, PICTURE_JPEG, PICTURE_SVG } PictureFormat;

/* By the end of the name. */
PictureFormat picture_format(const char *path);
bool picture_write(const char *path, Painter *paint, const void *subject, Error *error);
/* The text of an SVG file, which the caller frees. NULL on failure. */
char *picture_svg(Painter *paint, const void *subject, Error *error);
/* Writes such a text. */
bool picture_save(const char *path, const char *bytes, size_t size, Error *error);
