#include "plot/dot_raster.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { SIDE = DOT_RASTER_SIDE, PIXELS = SIDE * SIDE, PALETTE = 4096, LARGE_RADIUS = 4 };
#define OPAQUE 0xff000000U
/* Chance matches thin out fourfold with each further base, so few pass the minimum by this. */
enum { BEYOND_CHANCE = 12 };

static void mark(void *context, const DotLine *line, int a, int b,
                 double share __attribute__((unused)))
{
    uint32_t *pixel = &((DotRaster *)context)->pixels[(SIDE - 1 - b) * SIDE + a];
    uint32_t length = line->length < INT32_MAX ? (uint32_t)line->length : INT32_MAX;
    uint32_t value = 2 * (length ? length : 1) + line->reverse;
    if (value > *pixel)
        *pixel = value;
}

void dot_raster_open(DotRaster *raster, const DotSpan window[INPUTS])
{
    *raster = (DotRaster){.trace = {{window[0], window[1]}, SIDE, mark, raster},
                          .pixels = must_calloc(PIXELS, sizeof(uint32_t)),
                          .shortest = UINT64_MAX};
}

void dot_raster_close(DotRaster *raster)
{
    free(raster->pixels);
}

void dot_raster_add(void *context, const DotLine *line)
{
    DotRaster *raster = context;
    if (!dot_trace(&raster->trace, line))
        return;
    raster->shown[line->reverse]++;
    if (line->length < raster->shortest)
        raster->shortest = line->length;
    if (line->length > raster->longest)
        raster->longest = line->length;
}

static int compare_lengths(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* The length that the best match reaches in two thirds of the rows, or columns, that have any. A
 * repeat is seldom the best match of its row, so this is a length on the main diagonal. */
static double usual_best(const DotRaster *raster, bool by_column)
{
    uint32_t best[SIDE] = {0};
    for (int i = 0; i < PIXELS; i++) {
        uint32_t length = raster->pixels[i] / 2;
        int line = by_column ? i % SIDE : i / SIDE;
        best[line] = length > best[line] ? length : best[line];
    }
    qsort(best, SIDE, sizeof *best, compare_lengths);
    int empty = 0;
    while (empty < SIDE - 1 && !best[empty])
        empty++;
    int third = empty + (SIDE - empty) / 3;
    return best[third];
}

DotShades dot_raster_shades(const DotRaster *raster)
{
    size_t marked = 1;
    for (size_t i = 0; i < PIXELS; i++)
        marked += raster->pixels[i] != 0;
    /* The fewer the dots, the larger they must be for the eye to find them. */
    int radius = marked < 1000 ? LARGE_RADIUS : marked < 8000 ? 2 : 1;
    double covered = (double)marked * (2 * radius + 1) * (2 * radius + 1) / PIXELS;
    double shortest = fmax(1, (double)raster->shortest);
    double full =
        fmax(shortest + BEYOND_CHANCE, fmax(usual_best(raster, false), usual_best(raster, true)));
    /* The more of the plot the dots cover, the paler the shortest must be. */
    return (DotShades){shortest, fmin((double)raster->longest, full),
                       fmax(0.06, fmin(0.01 / covered, 0.3)), radius};
}

Colour dot_shade(const DotShades *shades, double length, bool reverse)
{
    double rank = length >= shades->full ? 1
                  : length <= shades->shortest
                      ? 0
                      : log(length / shades->shortest) / log(shades->full / shades->shortest);
    double depth = shades->palest + (1 - shades->palest) * rank * rank;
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
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    /* The image starts as zeros, which are transparent, and rows of four-byte pixels need no
     * padding. */
    uint32_t *dots = (uint32_t *)cairo_image_surface_get_data(image);
    if (!dots)
        return image;
    /* Matches of the full colour are thicker too, unless all dots are large already. */
    for (int i = 0; i < PIXELS; i++)
        if (raster->pixels[i]) {
            bool thick = raster->pixels[i] >> 1 >= shades->full && shades->full > shades->shortest;
            int radius =
                thick && shades->radius < LARGE_RADIUS ? shades->radius + 1 : shades->radius;
            stamp(dots, i % SIDE, i / SIDE, radius, raster->pixels[i]);
        }
    Colour palette[PALETTE];
    for (int value = 0; value < PALETTE; value++)
        palette[value] = dot_shade(shades, value >> 1, value & 1);
    for (int i = 0; i < PIXELS; i++)
        if (dots[i])
            dots[i] = OPAQUE | (dots[i] < PALETTE ? palette[dots[i]]
                                                  : dot_shade(shades, dots[i] >> 1, dots[i] & 1));
    cairo_surface_mark_dirty(image);
    return image;
}
