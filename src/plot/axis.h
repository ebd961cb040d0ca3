/* Scales, their ticks, and the frame that two of them make. */
#pragma once

#include <stddef.h>

#include "plot/canvas.h"

typedef enum {
    AXIS_REAL,
    AXIS_WHOLE,  /* no tick between two whole numbers */
    AXIS_BINARY, /* counts of threads: ticks at multiples of a power of two */
} AxisKind;

typedef struct {
    const char *title; /* NULL: ticks without labels */
    double low, high;
    double start, end; /* where they lie on the canvas */
    AxisKind kind;
    bool log;
} Axis;

/* Room for the labels and title of an axis. */
enum { AXIS_LEFT_ROOM = 62, AXIS_BOTTOM_ROOM = 48, AXIS_NUMBER_MAX = 40 };

/* Sets `low` and `high` to round values that enclose these. Set the other fields first. */
void axis_enclose(Axis *axis, double least, double most);
/* A value beyond an end lies at that end. */
double axis_place(const Axis *axis, double value);
/* The width of the widest label. */
double axis_label_width(const Canvas *canvas, const Axis *axis);

/* `across` is the other axis of the frame. `grid` draws a faint line at each tick. */
void axis_draw_bottom(Canvas *canvas, const Axis *axis, const Axis *across, bool grid);
void axis_draw_left(Canvas *canvas, const Axis *axis, const Axis *across, bool grid);

/* 1234567 is "1,234,567". */
char *axis_format_whole(char text[AXIS_NUMBER_MAX], double value);
/* Three significant digits: "0.970", "131", "1.23M". */
char *axis_format_value(char text[AXIS_NUMBER_MAX], double value);
