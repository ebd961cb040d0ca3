#include "plot/dot_raster.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { SIDE = DOT_RASTER_SIDE, PIXELS = SIDE * SIDE, PALETTE = 4096 };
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
    /* The fewer the dots, the larger they must be for the eye to find them. */
    int radius = marked < 1000 ? 4 : marked < 8000 ? 2 : 1;
    double covered = (double)marked * (2 * radius + 1) * (2 * radius + 1) / PIXELS;
    double shortest = fmax(1, (double)raster->shortest);
    /* The more of the plot the dots cover, the paler the shortest must be. */
    return (DotShades){shortest, fmin((double)raster->longest, shortest + BEYOND_CHANCE),
                       fmax(0.06, fmin(0.04 / covered, 0.6)), radius};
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

/* Where dots overlap, the longest match wins, whatever its strand. */
static void stamp(uint32_t *dots, int x, int y, int radius, uint32_t value)
{
    for (int row = y < radius ? 0 : y - radius; row <= y + radius && row < SIDE; row++) {
        for (int column = x < radius ? 0 : x - radius; column <= x + radius && column < SIDE;
             column++) {
            bool inside =
                (row - y) * (row - y) + (column - x) * (column - x) <= radius * (radius + 1);
            if (inside && dots[row * SIDE + column] / 2 < value / 2)
                dots[row * SIDE + column] = value;
        }
    }
}

cairo_surface_t *dot_raster_image(const DotRaster *raster, const DotShades *shades)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
    /* The image starts as zeros, and rows of four-byte pixels need no padding. */
    uint32_t *dots = (uint32_t *)cairo_image_surface_get_data(image);
    if (!dots)
        return image;
    for (int i = 0; i < PIXELS; i++)
        if (raster->pixels[i])
            stamp(dots, i % SIDE, i / SIDE, shades->radius, raster->pixels[i]);
    Colour palette[PALETTE] = {WHITE};
    for (int value = 1; value < PALETTE; value++)
        palette[value] = dot_shade(shades, value >> 1, value & 1);
    for (int i = 0; i < PIXELS; i++)
        dots[i] =
            dots[i] < PALETTE ? palette[dots[i]] : dot_shade(shades, dots[i] >> 1, dots[i] & 1);
    cairo_surface_mark_dirty(image);
    return image;
}
