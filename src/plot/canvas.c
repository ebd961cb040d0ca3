#include "plot/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { TEXT_MAX = 1024 };

void canvas_open(Canvas *canvas, cairo_surface_t *surface, double scale)
{
    *canvas = (Canvas){.cr = cairo_create(surface), .height = MARGIN / 2.0};
    cairo_scale(canvas->cr, scale, scale);
    canvas_colour(canvas, WHITE);
    cairo_paint(canvas->cr);
    /* So that text measures the same in every format, whatever the desktop's settings. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(canvas->cr, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(canvas->cr, CAIRO_LINE_JOIN_ROUND);
}

void canvas_close(Canvas *canvas)
{

    cairo_destroy(canvas->cr);
    free(canvas->words);
}

void canvas_colour(const Canvas *canvas, Colour colour)
{
    cairo_set_source_rgb(canvas->cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0);
}

void canvas_line(const Canvas *canvas, double x0, double y0, double x1, double y1, Colour colour,
                 double width)
{
    canvas_colour(canvas, colour);
    cairo_set_line_width(canvas->cr, width);
    cairo_move_to(canvas->cr, x0, y0);
    cairo_line_to(canvas->cr, x1, y1);
    cairo_stroke(canvas->cr);
}

static double advance(cairo_t *cr, const char *text)
{
    cairo_text_extents_t extents;
    cairo_text_extents(cr, text, &extents);
    return extents.x_advance;
}

static size_t character_start(const char *text, size_t offset)
{
    while ((text[offset] & 0xc0) == 0x80)
        offset++;
    return offset;
}

/* Selects the font, and returns the width of what will be shown. Names often differ only at one
 * end, so a long one keeps both. */
static double prepare(cairo_t *cr, char shown[TEXT_MAX], const char *text, TextStyle style)
{
    cairo_select_font_face(cr, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cr, style.size);
    char whole[TEXT_MAX];
    size_t length = strlen(text_printable(whole, sizeof whole, text));
    double width = advance(cr, text_format(shown, TEXT_MAX, "%s", whole));
    if (style.room == 0 || width <= style.room)
        return width;
    for (size_t kept = (size_t)((double)length * style.room / width / 2) + 1;
         width > style.room && kept-- > 0;) {
        text_format(shown, TEXT_MAX, "%.*s\u2026%s", (int)character_start(whole, kept), whole,
                    whole + character_start(whole, length - kept));
        width = advance(cr, shown);
    }
    return width;
}

double canvas_measure(const Canvas *canvas, const char *text, TextStyle style)
{
    char shown[TEXT_MAX];
    return prepare(canvas->cr, shown, text, style);
}

double canvas_text(Canvas *canvas, double x, double y, const char *text, TextStyle style)
{
    cairo_t *cr = canvas->cr;
    char shown[TEXT_MAX];
    double width = prepare(cr, shown, text, style);
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_rotate(cr, style.upward ? -M_PI_2 : 0);
    cairo_translate(cr, -style.anchor * width, 0.36 * style.size);
    if (style.halo) {
        cairo_move_to(cr, 0, 0);
        cairo_text_path(cr, shown);
        canvas_colour(canvas, WHITE);
        cairo_set_line_width(cr, 3);
        cairo_stroke(cr);
    }
    canvas_colour(canvas, style.colour ? style.colour : BLACK);
    cairo_move_to(cr, 0, 0);
    cairo_show_text(cr, shown);
    cairo_new_path(cr);
    cairo_restore(cr);

    char *words = must_format("%s%s\n", canvas->words ? canvas->words : "", shown);
    free(canvas->words);
    canvas->words = words;
    return width;
}

void canvas_paragraph(Canvas *canvas, const char *text, TextStyle style)
{
    double room = canvas->width - 2 * MARGIN;
    while (*text) {
        char line[TEXT_MAX];
        size_t length = strcspn(text, " ");
        while (text[length]) {
            size_t longer = length + 1 + strcspn(text + length + 1, " ");
            text_format(line, sizeof line, "%.*s", (int)longer, text);
            if (longer >= sizeof line || canvas_measure(canvas, line, style) > room)
                break;
            length = longer;
        }
        TextStyle fitted = style;
        fitted.room = room;
        canvas_text(canvas, MARGIN, canvas->height + 0.75 * style.size,
                    text_format(line, sizeof line, "%.*s", (int)length, text), fitted);
        canvas->height += 1.5 * style.size;
        text += length + strspn(text + length, " ");
    }
}

void canvas_heading(Canvas *canvas, const char *title, const char *subtitle)
{
    canvas_paragraph(canvas, title, (TextStyle){20, .bold = true});
    canvas_paragraph(canvas, subtitle, (TextStyle){PLAIN_TEXT - 1, .colour = GREY});
    canvas->height += 6;
}
