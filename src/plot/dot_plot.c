#include "plot/dot_plot.h"

#include <math.h>

#include "base/text.h"
#include "plot/dot_records.h"

enum { RAMP_WIDTH = 60, LENGTH_MAX = AXIS_NUMBER_MAX + 16, TITLE_MAX = INPUT_NAME_MAX + 96 };

static const TextStyle note_style = {SMALL_TEXT, .colour = GREY};

static Axis make_axis(DotSpan window, const char *title)
{
    /* Close up, a tick belongs in the middle of its base. */
    double shift = window.to - window.from <= DOT_PLOT_SIDE ? 0.5 : 0;
    return (Axis){
        title, (double)window.from + shift, (double)window.to + shift, DOT_PLOT_SIDE, 0, AXIS_WHOLE,
        false};
}

/* With its unit, if that is known. */
static char *format_length(const DotPlot *plot, char text[LENGTH_MAX], double length)
{
    axis_format_whole(text, length);
    return plot->mode ? text_append(text, LENGTH_MAX, " %s", plot->mode->length_unit) : text;
}

static void name_axis(const DotPlot *plot, int side, char title[TITLE_MAX])
{
    const ResultInfo *info = &plot->result->info;
    text_format(title, TITLE_MAX, "Position in %s (%c)", info->names[side], 'A' + side);
    if (plot->layout.rearranged && plot->layout.side == side)
        text_append(title, TITLE_MAX, " as rearranged");
    /* In a codon mode, only a match shows whether an input is a protein. */
    if (plot->mode && (!plot->mode->translated || plot->result->count))
        text_append(title, TITLE_MAX, ", %s",
                    plot->mode->translated && !info->in_codons[side] ? "amino acids" : "bases");
}

static void draw_legend(Canvas *canvas, const DotPlot *plot)
{
    const DotShades *shades = &plot->shades;
    double x = MARGIN, y = canvas->height + 8;
    char text[192], numbers[2][LENGTH_MAX];
    for (int reverse = 0; reverse < 2; reverse++) {
        for (int i = RAMP_WIDTH; i > 0; i -= 2) {
            double length =
                shades->shortest * pow(shades->full / shades->shortest, (double)i / RAMP_WIDTH);
            canvas_line(canvas, x, y, x + i, y, dot_shade(shades, length, reverse), 10);
        }
        text_format(text, sizeof text, "%s %s",
                    axis_format_whole(numbers[0], (double)plot->raster->shown[reverse]),
                    reverse ? "reverse" : "forward");
        x += RAMP_WIDTH + 28 +
             canvas_text(canvas, x + RAMP_WIDTH + 6, y, text, (TextStyle){.size = SMALL_TEXT});
    }
    if (shades->full > shades->shortest)
        canvas_text(canvas, x, y,
                    text_format(text, sizeof text, "palest at %s, deepest from %s",
                                format_length(plot, numbers[0], shades->shortest),
                                axis_format_whole(numbers[1], shades->full)),
                    note_style);
    canvas->height += 24;
}

static void draw_heading(Canvas *canvas, const DotPlot *plot)
{
    const ResultInfo *info = &plot->result->info;
    char title[2 * INPUT_NAME_MAX + 16], text[384] = "", number[LENGTH_MAX];
    text_format(title, sizeof title, "%s against %s", info->names[INPUT_B], info->names[INPUT_A]);
    uint64_t count = plot->result->count, shown = plot->raster->shown[0] + plot->raster->shown[1];
    if (plot->mode)
        text_format(text, sizeof text, "%s. ", plot->mode->words);
    if (shown < count)
        text_append(text, sizeof text, "%s of ", axis_format_whole(number, (double)shown));
    text_append(text, sizeof text, "%s match%s", axis_format_whole(number, (double)count),
                count == 1 ? "" : "es");
    if (shown)
        text_append(text, sizeof text, ", the longest %s",
                    format_length(plot, number, (double)plot->raster->longest));
    if (info->states_count && info->stated_count != count)
        text_append(text, sizeof text, ". The comparison found %s",
                    axis_format_whole(number, (double)info->stated_count));
    canvas_heading(canvas, title, text_append(text, sizeof text, "."));
}

static void note_layout(Canvas *canvas, const DraftLayout *layout, size_t contigs)
{
    char text[384], number[AXIS_NUMBER_MAX];
    text_format(text, sizeof text, "Records of %c ordered and oriented by their best matches: %s.",
                'A' + layout->side, axis_format_whole(number, (double)layout->placed));
    if (layout->flipped)
        text_append(text, sizeof text, " Reversed (−): %s.",
                    axis_format_whole(number, (double)layout->flipped));
    if (layout->placed < contigs)
        text_append(text, sizeof text, " Put last, with no match beyond chance: %s.",
                    axis_format_whole(number, (double)(contigs - layout->placed)));
    canvas_paragraph(canvas, text, note_style);
}

static void draw_notes(Canvas *canvas, const DotPlot *plot, size_t hidden_records)
{
    const ResultInfo *info = &plot->result->info;
    char text[128], number[AXIS_NUMBER_MAX];
    if (plot->layout.rearranged)
        note_layout(canvas, &plot->layout, info->contigs[plot->layout.side].count);
    if (info->lengths_unknown)
        canvas_paragraph(canvas,
                         "The result lacks the records' lengths, so each ends at its last match.",
                         note_style);
    if (hidden_records)
        canvas_paragraph(canvas,
                         text_format(text, sizeof text,
                                     "Records too short to show their borders: %s.",
                                     axis_format_whole(number, (double)hidden_records)),
                         note_style);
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
    const DotSpan *window = plot->raster->trace.window;
    char titles[INPUTS][TITLE_MAX];
    DotRecords records[INPUTS];
    for (int side = 0; side < INPUTS; side++) {
        name_axis(plot, side, titles[side]);
        records[side] = (DotRecords){&plot->result->info.contigs[side], window[side], side};
    }
    Axis x = make_axis(window[INPUT_A], titles[INPUT_A]);
    Axis y = make_axis(window[INPUT_B], titles[INPUT_B]);
    double overhang = axis_label_width(canvas, &x) / 2;
    /* Whole numbers, so that the raster's pixels are the picture's. */
    x.start = ceil(MARGIN + 28 + axis_label_width(canvas, &y));
    x.end = x.start + DOT_PLOT_SIDE;
    canvas->width =
        x.end + fmax(dot_records_reach(canvas, &records[INPUT_B]), overhang - 12) + MARGIN;

    draw_heading(canvas, plot);
    if (plot->raster->shown[0] || plot->raster->shown[1])
        draw_legend(canvas, plot);
    y.end = ceil(canvas->height + dot_records_reach(canvas, &records[INPUT_A]) + 8);
    y.start = y.end + DOT_PLOT_SIDE;
    size_t hidden = 0;
    for (int side = 0; side < INPUTS; side++)
        hidden += dot_records_draw(canvas, &records[side], &x, &y);
    draw_dots(canvas, plot->image, x.start, y.end);
    canvas_line(canvas, x.start, y.end, x.end, y.end, GREY, 1);
    canvas_line(canvas, x.end, y.start, x.end, y.end, GREY, 1);
    axis_draw_bottom(canvas, &x, &y, false);
    axis_draw_left(canvas, &y, &x, false);
    canvas->height = y.start + AXIS_BOTTOM_ROOM;
    draw_notes(canvas, plot, hidden);
    canvas->height += MARGIN / 2.0;
}
