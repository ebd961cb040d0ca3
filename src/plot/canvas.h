/* A drawing in progress. It grows down from (0, 0), and its size is known only at the end. */
#pragma once

#include <cairo.h>
#include <stdbool.h>

typedef unsigned Colour; /* 0xRRGGBB */

enum { BLACK = 0x1a1a1a, GREY = 0x5c5c5c, PALE = 0xb8b8b8, FAINT = 0xe6e6e6, WHITE = 0xffffff };
/* Okabe and Ito's colours, which colour-blind readers can tell apart. */
enum {
    BLUE = 0x0072b2,
    ORANGE = 0xe69f00,
    GREEN = 0x009e73,
    VERMILION = 0xd55e00,
    PURPLE = 0xcc79a7,
    SKY = 0x56b4e9,
};

enum { MARGIN = 24, SMALL_TEXT = 12, PLAIN_TEXT = 14 };

typedef struct {
    cairo_t *cr;
    double width;
    double height; /* so far */
    char *words;   /* every text drawn, a line each */
} Canvas;

typedef struct {
    double size;
    Colour colour; /* 0: BLACK */
    double anchor; /* 0: the text starts at x; 0.5: it is centred; 1: it ends there */
    double room;   /* a wider text loses its middle; 0: no limit */
    bool bold;
    bool upward;
    bool halo; /* a white edge, for text over lines */
} TextStyle;

/* Draws the same each time, and leaves the size in the canvas. */
typedef void Painter(Canvas *canvas, const void *subject);

void canvas_open(Canvas *canvas, cairo_surface_t *surface, double scale);
void canvas_close(Canvas *canvas);

void canvas_colour(const Canvas *canvas, Colour colour);
void canvas_line(const Canvas *canvas, double x0, double y0, double x1, double y1, Colour colour,
                 double width);
/* Any bytes are safe as text. y is the middle of a capital letter. Both return the width. */
double canvas_text(Canvas *canvas, double x, double y, const char *text, TextStyle style);
double canvas_measure(const Canvas *canvas, const char *text, TextStyle style);
/* Adds text at the bottom, from margin to margin, on as many lines as it needs. */
void canvas_paragraph(Canvas *canvas, const char *text, TextStyle style);
/* Adds a title and, unless it is empty, a line below it. */
void canvas_heading(Canvas *canvas, const char *title, const char *subtitle);
