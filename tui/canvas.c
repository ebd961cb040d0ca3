#include "tui/canvas.h"

#include <limits.h>
#include <string.h>
#include <wctype.h>

#include "base/text.h"

void area_add_dot(Area area, int x, int y, Style style)
{
    static const unsigned char bits[BRAILLE_DOWN][BRAILLE_ACROSS] = {
        {1, 8}, {2, 16}, {4, 32}, {64, 128}};
    if (x < 0 || x >= BRAILLE_ACROSS * area.width || y < 0 || y >= BRAILLE_DOWN * area.height)
        return;
    ScreenCell *cell = &area.cells[y / BRAILLE_DOWN * area.stride + x / BRAILLE_ACROSS];
    unsigned pattern = (*cell >> STYLE_BITS & 0xff) | bits[y % BRAILLE_DOWN][x % BRAILLE_ACROSS];
    *cell = cell_make(style, (wchar_t)(BRAILLE_BLANK + pattern));
}

Area area_take_top(Area *area, int rows)
{
    Area piece = *area;
    piece.height = clamp_int(rows, 0, area->height);
    area->height -= piece.height;
    if (area->height)
        area->cells += piece.height * area->stride;
    return piece;
}

Area area_take_bottom(Area *area, int rows)
{
    Area piece = *area;
    *area = area_take_top(&piece, area->height - rows);
    return piece;
}

Area area_take_left(Area *area, int columns)
{
    Area piece = *area;
    piece.width = clamp_int(columns, 0, area->width);
    area->width -= piece.width;
    area->cells += piece.width;
    return piece;
}

Area area_take_share(Area *area, int parts, int gap)
{
    Area piece = area_take_left(area, (area->width - gap * (parts - 1)) / parts);
    area_take_left(area, gap);
    return piece;
}

Area area_inset(Area area)
{
    area_take_left(&area, 1);
    return area_take_left(&area, area.width - 1);
}

Pen area_row(Area area, int y)
{
    if (y < 0 || y >= area.height)
        return (Pen){area.cells, area.cells};
    ScreenCell *start = area.cells + y * area.stride;
    return (Pen){start, start + area.width};
}

Pen area_take_row(Area *area)
{
    return area_row(area_take_top(area, 1), 0);
}

bool pen_blank(Pen pen)
{
    while (pen.at < pen.end && !*pen.at)
        pen.at++;
    return pen.at == pen.end;
}

Pen pen_take(Pen *pen, int columns)
{
    Pen piece = {pen->at, pen->at + clamp_int(columns, 0, pen_room(pen))};
    pen->at = piece.end;
    return piece;
}

Pen pen_take_right(Pen *pen, int columns)
{
    Pen piece = *pen;
    *pen = pen_take(&piece, pen_room(pen) - columns);
    return piece;
}

void pen_fill(Pen pen, Style style, wchar_t glyph)
{
    for (ScreenCell cell = cell_make(style, glyph); pen.at < pen.end; pen.at++)
        *pen.at = cell;
}

void pen_repeat(Pen *pen, Style style, wchar_t glyph, int count)
{
    pen_fill(pen_take(pen, count), style, glyph);
}

static void pen_non_ascii_text(Pen *pen, Style style, const char *text)
{
    char safe[1024];
    text = text_printable(safe, sizeof safe, text);
    mbstate_t state = {0};
    for (size_t left = strlen(text), used; left > 0; text += used, left -= used) {
        wchar_t glyph;
        used = mbrtowc(&glyph, text, left, &state);
        int width = used <= left ? wcwidth(glyph) : -1;
        if (width < 0 || width > pen_room(pen))
            return;
        if (width > 0)
            pen_glyph(pen, style, glyph);
        if (width > 1)
            pen_glyph(pen, style, WIDE_TAIL);
    }
}

void pen_text(Pen *pen, Style style, const char *text)
{
    for (; *text >= ' ' && *text <= '~'; text++)
        pen_glyph(pen, style, (unsigned char)*text);
    if (*text)
        pen_non_ascii_text(pen, style, text);
}

size_t pen_text_fit(const char *text, int columns)
{
    size_t length = 0;
    for (unsigned char byte; (byte = (unsigned char)text[length]);) {
        size_t used = 1;
        int width = byte < ' ' || byte == 0x7f ? 2 : 1;
        wchar_t glyph;
        if (byte > 0x7f) {
            size_t decoded =
                mbrtowc(&glyph, text + length, strnlen(text + length, MB_LEN_MAX), &(mbstate_t){0});
            if (decoded <= MB_LEN_MAX && iswprint((wint_t)glyph)) {
                used = decoded;
                width = wcwidth(glyph);
            }
        }
        if ((columns -= width) < 0)
            break;
        length += used;
    }
    return length;
}

void pen_right(Pen *pen, Style style, const char *text, int width)
{
    Pen field = pen_take(pen, width);
    pen_repeat(&field, style, ' ', width - (int)strlen(text));
    pen_text(&field, style, text);
}
