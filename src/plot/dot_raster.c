#include "plot/dot_raster.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { SIDE = DOT_RASTER_SIDE, PIXELS = SIDE * SIDE, DOT_WIDTH = 3, PALETTE = 4096 };
/* Chance matches thin out fourfold with each further base, so few pass the minimum by this. */
enum { BEYOND_CHANCE = 12 };

static void mark(void *context, const Match *match, int a, int b,
                 double share __attribute__((unused)))
{
    uint32_t *pixel = &((DotRaster *)context)->pixels[(SIDE - 1 - b) * SIDE + a];
    uint32_t length = match->length < INT32_MAX ? (uint32_t)match->length : INT32_MAX;
    if (length > *pixel / 2 || !*pixel)
        *pixel = 2 * (length ? length : 1) + match->reverse;
}

void dot_raster_open(DotRaster *raster, const Span window[SEQUENCES])
{
    *raster = (DotRaster){.trace = {{window[0], window[1]}, SIDE, mark, raster},
                          .pixels = must_calloc(PIXELS, sizeof(uint32_t)),
                          .shortest = UINT64_MAX};
}

void dot_raster_close(DotRaster *raster)
{
    free(raster->pixels);
}

void dot_raster_add(void *context, const Match *match)
{
    DotRaster *raster = context;
    if (!dot_trace(&raster->trace, match))
        return;
    raster->shown[match->reverse]++;
    if (match->length < raster->shortest)
        raster->shortest = match->length;
    if (match->length > raster->longest)
        raster->longest = match->length;
}

DotShades dot_raster_shades(const DotRaster *raster)
{
    size_t marked = 1;
    for (size_t i = 0; i < PIXELS; i++)
        marked += raster->pixels[i] != 0;
    double covered = (double)marked * DOT_WIDTH * DOT_WIDTH / PIXELS;
    double shortest = fmax(1, (double)raster->shortest);
    /* The more of the plot the dots cover, the paler the shortest must be. */
    return (DotShades){shortest, fmin((double)raster->longest, shortest + BEYOND_CHANCE),
                       fmax(0.06, fmin(0.04 / covered, 0.6))};
}

Colour dot_shade(const DotShades *shades, double length, bool reverse)
{
    double rank = length >= shades->full
                      ? 1
                      : (length - shades->shortest) / (shades->full - shades->shortest);
    double depth = shades->palest + (1 - shades->palest) * pow(fmax(rank, 0), 1.5);
    Colour ink = reverse ? VERMILION : BLUE, shade = 0;
    for (int shift = 0; shift < 24; shift += 8)
        shade |= (Colour)(255.5 - depth * (255 - (ink >> shift & 0xff))) << shift;
    return shade;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* A single pixel is too small to see, so each takes the longest match among its neighbours. */
static void widen_row(const uint32_t *pixels, int y, uint32_t widened[SIDE])
{
    const uint32_t *row = pixels + (size_t)y * SIDE;
    const uint32_t *above = y > 0 ? row - SIDE : row, *below = y < SIDE - 1 ? row + SIDE : row;
    uint32_t columns[SIDE + 2] = {0};
    for (int x = 0; x < SIDE; x++)
        columns[x + 1] = larger(row[x], larger(above[x], below[x]));
    for (int x = 0; x < SIDE; x++)
        widened[x] = larger(columns[x], larger(columns[x + 1], columns[x + 2]));
}

cairo_surface_t *dot_raster_image(const DotRaster *raster, const DotShades *shades)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
    unsigned char *bytes = cairo_image_surface_get_data(image);
    Colour palette[PALETTE] = {WHITE};
    for (int value = 1; value < PALETTE; value++)
        palette[value] = dot_shade(shades, value >> 1, value & 1);
    for (int y = 0; bytes && y < SIDE; y++, bytes += cairo_image_surface_get_stride(image)) {
        uint32_t *row = (uint32_t *)bytes;
        widen_row(raster->pixels, y, row);
        for (int x = 0; x < SIDE; x++)
            row[x] =
                row[x] < PALETTE ? palette[row[x]] : dot_shade(shades, row[x] >> 1, row[x] & 1);
    }
    cairo_surface_mark_dirty(image);
    return image;
}
