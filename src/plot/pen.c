#include "plot/pen.h"

#include <math.h>

#include "base/memory.h"

SeriesPen pen_numbered(int number)
{
    static const Colour colours[PEN_COLOURS] = {BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY};
    return (SeriesPen){colours[number % PEN_COLOURS], SHAPE_CIRCLE + number % SHAPE_DOWN,
                       .width = 1.6};
}

SeriesPen pen_of_smt(int smt)
{
    static const int levels[] = {1, 2, 4, 8, 3, 6, 5, 7};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (levels[i] == smt)
            return pen_numbered((int)i);
    return (SeriesPen){GREY, SHAPE_CIRCLE, .width = 1.6};
}

void pen_mark(const Canvas *canvas, SeriesPen pen, double x, double y)
{
    static const struct {
        int corners;
        double radius, turn;
    } shapes[] = {
        [SHAPE_CIRCLE] = {0, 3, 0},    [SHAPE_SQUARE] = {4, 3.7, M_PI_4}, [SHAPE_UP] = {3, 3.9, 0},
        [SHAPE_DIAMOND] = {4, 3.7, 0}, [SHAPE_DOWN] = {3, 3.9, M_PI},
    };
    if (pen.shape == SHAPE_NONE)
        return;
    cairo_t *cr = canvas->cr;
    int corners = shapes[pen.shape].corners;
    double radius = shapes[pen.shape].radius;
    if (!corners)
        cairo_arc(cr, x, y, radius, 0, 2 * M_PI);
    for (int i = 0; i < corners; i++) {
        double angle = shapes[pen.shape].turn + 2 * M_PI * i / corners;
        cairo_line_to(cr, x + radius * sin(angle), y - radius * cos(angle));
    }
    cairo_close_path(cr);
    canvas_colour(canvas, pen.hollow ? WHITE : pen.colour);
    cairo_fill_preserve(cr);
    canvas_colour(canvas, pen.colour);
    cairo_set_line_width(cr, 1.2);
    cairo_stroke(cr);
}

static void stroke(const Canvas *canvas, SeriesPen pen)
{
    static const double dashes[PEN_DASHES][4] = {[DASH_LONG] = {6, 3, 6, 3},
                                                 [DASH_DOTTED] = {1.5, 2.5, 1.5, 2.5},
                                                 [DASH_MIXED] = {8, 2, 2, 2}};
    if (pen.dash == DASH_NO_LINE) {
        cairo_new_path(canvas->cr);
        return;
    }
    canvas_colour(canvas, pen.colour);
    cairo_set_line_width(canvas->cr, pen.width);
    cairo_set_dash(canvas->cr, dashes[pen.dash], pen.dash == DASH_SOLID ? 0 : 4, 0);
    cairo_stroke(canvas->cr);
    cairo_set_dash(canvas->cr, NULL, 0, 0);
}

void pen_line(const Canvas *canvas, SeriesPen pen, double x0, double y0, double x1, double y1)
{
    cairo_move_to(canvas->cr, x0, y0);
    cairo_line_to(canvas->cr, x1, y1);
    stroke(canvas, pen);
}

void pen_error_bar(const Canvas *canvas, Colour colour, const Axis *axis, double value,
                   double margin, double beside)
{
    double from = axis_place(axis, value - margin), to = axis_place(axis, value + margin);
    if (!(margin > 0) || fabs(to - from) < 1)
        return;
    cairo_save(canvas->cr);
    if (axis->end < axis->start) /* upright: swap x and y */
        cairo_transform(canvas->cr, &(cairo_matrix_t){.xy = 1, .yx = 1});
    canvas_line(canvas, from, beside, to, beside, colour, 1);
    if (value - margin >= axis->low)
        canvas_line(canvas, from, beside - 3, from, beside + 3, colour, 1);
    if (value + margin <= axis->high)
        canvas_line(canvas, to, beside - 3, to, beside + 3, colour, 1);
    cairo_restore(canvas->cr);
}

void pen_plot(const Canvas *canvas, SeriesPen pen, const Point *points, size_t count, const Axis *x,
              const Axis *y)
{
    for (const Point *point = points; point < points + count; point++) {
        if (isnan(point->y))
            cairo_new_sub_path(canvas->cr);
        else
            cairo_line_to(canvas->cr, axis_place(x, point->x), axis_place(y, point->y));
    }
    stroke(canvas, pen);
    for (const Point *point = points; point < points + count; point++) {
        if (isnan(point->y))
            continue;
        double across = axis_place(x, point->x), up = axis_place(y, point->y);
        pen_error_bar(canvas, pen.colour, x, point->x, point->x_margin, up);
        pen_error_bar(canvas, pen.colour, y, point->y, point->y_margin, across);
        pen_mark(canvas, pen, across, up);
    }
}
