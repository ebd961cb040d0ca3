/* A frame is drawn whole into plain memory, which is cheap; the display sends what changed.
 * Nothing here can write outside its area, so views need not check for room. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

#include "tui/style.h"

/* A character in the high bits, and its Style in the low ones. All zero is a blank. */
typedef uint32_t ScreenCell;

enum { WIDE_TAIL = 1 }; /* the "character" in the second cell of a wide one */

typedef struct {
    ScreenCell *cells;
    int stride, width, height;
} Area;

/* Writes along one row, from left to right. */
typedef struct {
    ScreenCell *at, *end;
} Pen;

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

static inline int divide_up(int a, int b)
{
    return (a + b - 1) / b;
}

static inline ScreenCell cell_make(Style style, wchar_t glyph)
{
    return glyph == ' ' && !PAPER_OF(style) ? 0 : (ScreenCell)glyph << STYLE_BITS | style;
}

static inline void area_put(Area area, int x, int y, Style style, wchar_t glyph)
{
    if (x >= 0 && x < area.width && y >= 0 && y < area.height)
        area.cells[y * area.stride + x] = cell_make(style, glyph);
}

enum { BRAILLE_ACROSS = 2, BRAILLE_DOWN = 4, BRAILLE_BLANK = 0x2800 };
/* Adds one dot to the braille pattern of its cell; x and y count dots. */
void area_add_dot(Area area, int x, int y, Style style);

/* These remove a piece from `area` and return it. It is smaller than asked if `area` is. */
Area area_take_top(Area *area, int rows);
Area area_take_bottom(Area *area, int rows);
Area area_take_left(Area *area, int columns);
/* The first of `parts` equal columns, with `gap` between them. */
Area area_take_share(Area *area, int parts, int gap);
/* Without one column at each side. */
Area area_inset(Area area);
Pen area_row(Area area, int y);
Pen area_take_row(Area *area);

static inline int pen_room(const Pen *pen)
{
    return (int)(pen->end - pen->at);
}

static inline void pen_glyph(Pen *pen, Style style, wchar_t glyph)
{
    if (pen->at < pen->end)
        *pen->at++ = cell_make(style, glyph);
}

/* Whether nothing has been drawn on the rest of the row. */
bool pen_blank(Pen pen);
Pen pen_take(Pen *pen, int columns);
Pen pen_take_right(Pen *pen, int columns);
void pen_repeat(Pen *pen, Style style, wchar_t glyph, int count);
/* Fills the rest of the row without moving the pen. */
void pen_fill(Pen pen, Style style, wchar_t glyph);
/* Takes any bytes. Control characters and escape sequences are shown as text. */
void pen_text(Pen *pen, Style style, const char *text);
/* How many bytes of text pen_text would fit in that many columns. */
size_t pen_text_fit(const char *text, int columns);
/* ASCII, at the right of the next `width` columns. */
void pen_right(Pen *pen, Style style, const char *text, int width);
