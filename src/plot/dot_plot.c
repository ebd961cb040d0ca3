#include "plot/dot_plot.h"

#include <math.h>

#include "base/text.h"
#include "plot/axis.h"

enum { RECORD_TEXT = 10, RECORD_NAME_ROOM = 110, RECORD_LEAST_WIDTH = 3, RAMP_WIDTH = 60 };

static const TextStyle record_style = {RECORD_TEXT, .colour = GREY, .room = RECORD_NAME_ROOM};

static Axis make_axis(Span window, const char *title)
{
    /* Close up, a tick belongs in the middle of its base. */
    double shift = window.to - window.from <= DOT_PLOT_SIDE ? 0.5 : 0;
    return (Axis){
        title, (double)window.from + shift, (double)window.to + shift, DOT_PLOT_SIDE, 0, AXIS_WHOLE,
        false};
}

/* Where the visible part of a record starts and ends, from 0 to DOT_PLOT_SIDE. */
static void place_record(const SequenceRecord *record, Span window, double ends[2])
{
    for (int i = 0; i < 2; i++) {
        double offset = (double)(record->start + i * record->length) - (double)window.from;
        ends[i] = DOT_PLOT_SIDE * fmax(0, fmin(offset / (double)(window.to - window.from), 1));
    }
}

/* How far the records' names reach from the frame. Those of A lie along it where they fit. */
static double measure_names(const Canvas *canvas, const Sequence *sequence, Span window, int side)
{
    double reach = 0, ends[2];
    for (size_t i = 0; sequence->count > 1 && i < sequence->count; i++) {
        place_record(sequence->records[i], window, ends);
        if (ends[1] - ends[0] < RECORD_TEXT)
            continue;
        double width = canvas_measure(canvas, sequence->records[i]->name, record_style);
        reach = fmax(reach, side == SEQUENCE_A && width < ends[1] - ends[0] ? RECORD_TEXT : width);
    }
    return reach;
}

/* Returns how many records in the window are too short for a border of their own. */
static size_t draw_records(Canvas *canvas, const Sequence *sequence, Span window, int side,
                           const Axis *x, const Axis *y)
{
    size_t hidden = 0;
    double drawn = 0, ends[2];
    for (size_t i = 0; sequence->count > 1 && i < sequence->count; i++) {
        place_record(sequence->records[i], window, ends);
        double width = ends[1] - ends[0], middle = ends[0] + width / 2;
        hidden += width > 0 && width < RECORD_LEAST_WIDTH;
        for (int end = 0; end < 2 && width >= RECORD_LEAST_WIDTH; end++) {
            if (ends[end] == drawn)
                continue;
            drawn = ends[end];
            if (side == SEQUENCE_A)
                canvas_line(canvas, x->start + drawn, y->start, x->start + drawn, y->end, PALE,
                            0.5);
            else
                canvas_line(canvas, x->start, y->start - drawn, x->end, y->start - drawn, PALE,
                            0.5);
        }
        if (width < RECORD_TEXT)
            continue;
        const char *name = sequence->records[i]->name;
        TextStyle style = record_style;
        if (side == SEQUENCE_B) {
            canvas_text(canvas, x->end + 5, y->start - middle, name, style);
            continue;
        }
        style.upward = canvas_measure(canvas, name, style) >= width;
        style.anchor = style.upward ? 0 : 0.5;
        canvas_text(canvas, x->start + middle, y->end - (style.upward ? 5 : 9), name, style);
    }
    return hidden;
}

static void draw_legend(Canvas *canvas, const DotRaster *raster, const DotShades *shades)
{
    static const TextStyle style = {.size = SMALL_TEXT};
    double x = MARGIN, y = canvas->height + 8;
    char text[128], count[AXIS_NUMBER_MAX];
    for (int reverse = 0; reverse < 2; reverse++) {
        for (int i = RAMP_WIDTH; i > 0; i -= 2) {
            double length = shades->shortest + (shades->full - shades->shortest) * i / RAMP_WIDTH;
            canvas_line(canvas, x, y, x + i, y, dot_shade(shades, length, reverse), 10);
        }
        text_format(text, sizeof text, "%s %s",
                    axis_format_whole(count, (double)raster->shown[reverse]),
                    reverse ? "reverse" : "forward");
        x += RAMP_WIDTH + 28 + canvas_text(canvas, x + RAMP_WIDTH + 6, y, text, style);
    }
    if (shades->full > shades->shortest)
        canvas_text(canvas, x, y,
                    text_format(text, sizeof text, "palest at length %.0f, deepest from %.0f",
                                shades->shortest, shades->full),
                    (TextStyle){SMALL_TEXT, .colour = GREY});
    canvas->height += 24;
}

static void draw_heading(Canvas *canvas, const MatchReader *result, const DotRaster *raster)
{
    char title[2 * MATCH_NAME_MAX + 16], subtitle[256] = "", number[AXIS_NUMBER_MAX];
    text_format(title, sizeof title, "%s against %s", result->names[SEQUENCE_B],
                result->names[SEQUENCE_A]);
    uint64_t shown = raster->shown[0] + raster->shown[1];
    if (shown < result->count)
        text_format(subtitle, sizeof subtitle, "%s of ", axis_format_whole(number, (double)shown));
    text_append(subtitle, sizeof subtitle, "%s match%s",
                axis_format_whole(number, (double)result->count), result->count == 1 ? "" : "es");
    if (shown)
        text_append(subtitle, sizeof subtitle, ", the longest %s",
                    axis_format_whole(number, (double)raster->longest));
    if (result->delimiter && result->announced != result->count)
        text_append(subtitle, sizeof subtitle, ". The comparison found %s.",
                    axis_format_whole(number, (double)result->announced));
    canvas_heading(canvas, title, subtitle);
}

static void draw_dots(const Canvas *canvas, cairo_surface_t *image, double left, double top)
{
    cairo_t *cr = canvas->cr;

    cairo_save(cr);
    cairo_translate(cr, left, top);
    cairo_scale(cr, 1.0 / PICTURE_SCALE, 1.0 / PICTURE_SCALE);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}

void dot_plot_paint(Canvas *canvas, const void *subject)
{
    const DotPlot *plot = subject;
    const MatchReader *result = plot->result;
    const DotRaster *raster = plot->raster;
    const Span *window = raster->trace.window;
    char titles[SEQUENCES][MATCH_NAME_MAX + 32];
    double reach[SEQUENCES];
    for (int side = 0; side < SEQUENCES; side++) {
        text_format(titles[side], sizeof titles[side], "Position in %s (%c)", result->names[side],
                    'A' + side);
        reach[side] = measure_names(canvas, &result->records[side], window[side], side);
    }
    Axis x = make_axis(window[SEQUENCE_A], titles[SEQUENCE_A]);
    Axis y = make_axis(window[SEQUENCE_B], titles[SEQUENCE_B]);
    double overhang = axis_label_width(canvas, &x) / 2;
    /* Whole numbers, so that the raster's pixels are the picture's. */
    x.start = ceil(MARGIN + 28 + axis_label_width(canvas, &y));
    x.end = x.start + DOT_PLOT_SIDE;
    canvas->width = x.end + fmax(reach[SEQUENCE_B], overhang - 12) + MARGIN;

    draw_heading(canvas, result, raster);
    if (raster->shown[0] || raster->shown[1])
        draw_legend(canvas, raster, &plot->shades);
    y.end = ceil(canvas->height + reach[SEQUENCE_A] + 8);
    y.start = y.end + DOT_PLOT_SIDE;
    draw_dots(canvas, plot->image, x.start, y.end);
    size_t hidden = 0;
    for (int side = 0; side < SEQUENCES; side++)
        hidden += draw_records(canvas, &result->records[side], window[side], side, &x, &y);
    canvas_line(canvas, x.start, y.end, x.end, y.end, GREY, 1);
    canvas_line(canvas, x.end, y.start, x.end, y.end, GREY, 1);
    axis_draw_bottom(canvas, &x, &y, false);
    axis_draw_left(canvas, &y, &x, false);
    canvas->height = y.start + AXIS_BOTTOM_ROOM;

    char note[128], number[AXIS_NUMBER_MAX];
    if (hidden)
        canvas_paragraph(canvas,
                         text_format(note, sizeof note,
                                     "Records too short to show their borders: %s.",
                                     axis_format_whole(number, (double)hidden)),
                         (TextStyle){SMALL_TEXT, .colour = GREY});
    canvas->height += MARGIN / 2.0;
}
