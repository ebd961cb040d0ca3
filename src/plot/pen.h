/* How a series looks. Shapes and dashes repeat what the colours say, for print without colour. */
#pragma once

#include <stddef.h>

#include "plot/axis.h"

typedef enum { SHAPE_NONE, SHAPE_CIRCLE, SHAPE_SQUARE, SHAPE_UP, SHAPE_DIAMOND, SHAPE_DOWN } Shape;
typedef enum { DASH_SOLID, DASH_LONG, DASH_DOTTED, DASH_MIXED, DASH_NO_LINE } Dash;

enum { PEN_COLOURS = 6, PEN_DASHES = DASH_NO_LINE };

typedef struct {
    Colour colour;
    Shape shape;
    Dash dash;
    double width; /* of the line */
    bool hollow;
} SeriesPen;

/* A y of NAN breaks the line. A margin of NAN draws no error bar. */
typedef struct {
    double x, y, x_margin, y_margin;
} Point;

SeriesPen pen_numbered(int number);
/* An SMT level looks the same in every chart. */
SeriesPen pen_of_smt(int smt);

/* These two take places on the canvas. */
void pen_mark(const Canvas *canvas, SeriesPen pen, double x, double y);
void pen_line(const Canvas *canvas, SeriesPen pen, double x0, double y0, double x1, double y1);
/* Along the axis, at the place `beside` across it. An end beyond the axis has no cap. */
void pen_error_bar(const Canvas *canvas, Colour colour, const Axis *axis, double value,
                   double margin, double beside);
/* The line, error bars and marks of a series. */
void pen_plot(const Canvas *canvas, SeriesPen pen, const Point *points, size_t count, const Axis *x,
              const Axis *y);
