#include "plot/dot_records.h"

#include <math.h>

#include "base/text.h"
#include "plot/dot_raster.h"

enum { NAME_SIZE = 10, NAME_ROOM = 130, LABEL_MAX = 256, LEAST_WIDTH = 3, MANY_RECORDS = 30 };

static const TextStyle name_style = {NAME_SIZE, .colour = GREY, .room = NAME_ROOM};

/* Where the visible part of a record starts and ends, from 0 to DOT_PLOT_SIDE. Returns its width.
 */
static double place(const Contig *contig, DotSpan window, double ends[2])
{
    for (int i = 0; i < 2; i++) {
        double offset = (double)(contig->start + i * contig->length) - (double)window.from;
        ends[i] = DOT_PLOT_SIDE * fmax(0, fmin(offset / (double)(window.to - window.from), 1));
    }
    return ends[1] - ends[0];
}

static const char *label(const Contig *contig, char text[LABEL_MAX])
{
    return text_format(text, LABEL_MAX, "%.200s%s", contig->name, contig->flipped ? " (−)" : "");
}

double dot_records_reach(const Canvas *canvas, const DotRecords *records)
{
    const ContigList *contigs = records->contigs;
    double reach = 0, ends[2];
    char text[LABEL_MAX];
    for (size_t i = 0; contigs->count > 1 && i < contigs->count; i++) {
        double room = place(contigs->items[i], records->window, ends);
        if (room < NAME_SIZE)
            continue;
        double width = canvas_measure(canvas, label(contigs->items[i], text), name_style);
        reach = fmax(reach, records->side == INPUT_A && width < room ? NAME_SIZE : width);
    }
    return reach;
}

static void draw_border(const Canvas *canvas, const DotRecords *records, double at, const Axis *x,
                        const Axis *y)
{
    Colour colour = records->contigs->count > MANY_RECORDS ? FAINT : PALE;
    if (records->side == INPUT_A)
        canvas_line(canvas, x->start + at, y->start, x->start + at, y->end, colour, 0.5);
    else
        canvas_line(canvas, x->start, y->start - at, x->end, y->start - at, colour, 0.5);
}

/* The names of A lie along the frame where they fit, and stand upright elsewhere. */
static void draw_name(Canvas *canvas, const char *name, int side, const double ends[2],
                      const Axis *x, const Axis *y)
{
    TextStyle style = name_style;
    double middle = (ends[0] + ends[1]) / 2;
    if (side == INPUT_B) {
        canvas_text(canvas, x->end + 5, y->start - middle, name, style);
        return;
    }
    style.upward = canvas_measure(canvas, name, style) >= ends[1] - ends[0];
    style.anchor = style.upward ? 0 : 0.5;
    canvas_text(canvas, x->start + middle, y->end - (style.upward ? 5 : 9), name, style);
}

size_t dot_records_draw(Canvas *canvas, const DotRecords *records, const Axis *x, const Axis *y)
{
    const ContigList *contigs = records->contigs;
    bool has_border[DOT_PLOT_SIDE + 1] = {0}; /* neighbours share one */
    char text[LABEL_MAX];
    size_t hidden = 0;
    for (size_t i = 0; contigs->count > 1 && i < contigs->count; i++) {
        double ends[2], width = place(contigs->items[i], records->window, ends);
        hidden += width > 0 && width < LEAST_WIDTH;
        for (int end = 0; end < 2 && width >= LEAST_WIDTH; end++) {
            if (!has_border[(int)ends[end]])
                draw_border(canvas, records, ends[end], x, y);
            has_border[(int)ends[end]] = true;
        }
        if (width >= NAME_SIZE)
            draw_name(canvas, label(contigs->items[i], text), records->side, ends, x, y);
    }
    return hidden;
}
