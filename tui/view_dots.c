/* The comparison's dot plot: in braille where the terminal has it, or else in slashes. */
#include <stdlib.h>

#include "base/memory.h"
#include "dots/dot_grid.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { AXIS_WIDTH = 7, LEGEND_WIDTH = 28 };

typedef struct {
    unsigned weight, strands;
} Patch;

/* The heaviest cell of the grid under dot x, y of a plot of that size. B runs upwards. */
static Patch patch_at(const DotGrid *dots, int x, int y, int width, int height)
{
    int a_first = x * DOT_GRID_SIZE / width, b_first = (height - 1 - y) * DOT_GRID_SIZE / height;
    int a_end = max_int((x + 1) * DOT_GRID_SIZE / width, a_first + 1);
    int b_end = max_int((height - y) * DOT_GRID_SIZE / height, b_first + 1);
    Patch patch = {0};
    for (int b = b_first; b < b_end; b++)
        for (int a = a_first; a < a_end; a++)
            if (dots->strands[b][a] && dots->weight[b][a] >= patch.weight)
                patch = (Patch){dots->weight[b][a], dots->strands[b][a]};
    return patch;
}

/* Short chance matches fall everywhere; only cells with a fair part of the heaviest are drawn. */
static unsigned least_weight(const DotGrid *dots)
{
    unsigned heaviest = 0;
    for (int b = 0; b < DOT_GRID_SIZE; b++)
        for (int a = 0; a < DOT_GRID_SIZE; a++)
            heaviest = dots->weight[b][a] > heaviest ? dots->weight[b][a] : heaviest;
    return heaviest / 8;
}

static Style ink_of(unsigned strands)
{
    return strands == DOT_FORWARD ? INK_ACCENT : strands == DOT_REVERSE ? INK_POWER : INK_PLAIN;
}

static void draw_plot(const Ui *ui, Area plot)
{
    const DotGrid *dots = ui->snapshot->dots;
    bool braille = ui->glyphs->braille;
    int width = plot.width * (braille ? BRAILLE_ACROSS : 1);
    int height = plot.height * (braille ? BRAILLE_DOWN : 1);
    unsigned least = least_weight(dots);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Patch patch = patch_at(dots, x, y, width, height);
            if (!patch.strands || patch.weight < least)
                continue;
            if (braille)
                area_add_dot(plot, x, y, ink_of(patch.strands));
            else
                area_put(plot, x, y, ink_of(patch.strands), L" /\\X"[patch.strands & 3]);
        }
    }
}

/* Reducing the grid would cost more than the rest of a frame, and only a finished run changes it.
 */
typedef struct DotPicture {
    int width, height, run;
    uint64_t matches;
    ScreenCell cells[];
} DotPicture;

static void draw_kept_plot(Ui *ui, Area plot)
{
    const RunList *runs = &ui->snapshot->runs;
    DotPicture wanted = {plot.width, plot.height,
                         runs->count ? runs->items[runs->count - 1].number : 0,
                         ui->snapshot->dots->matches};
    DotPicture *kept = ui->dot_picture;
    size_t row_size = sizeof(ScreenCell) * (size_t)plot.width;
    if (!kept || kept->width != wanted.width || kept->height != wanted.height ||
        kept->run != wanted.run || kept->matches != wanted.matches) {
        free(kept);
        kept = ui->dot_picture = must_calloc(1, sizeof *kept + row_size * (size_t)plot.height);
        *kept = wanted;
        draw_plot(ui, (Area){kept->cells, plot.width, plot.width, plot.height});
    }
    for (int y = 0; y < plot.height; y++)
        memcpy(area_row(plot, y).at, kept->cells + y * plot.width, row_size);
}

static void draw_legend(const Ui *ui, Area area)
{
    const DotGrid *dots = ui->snapshot->dots;
    Pen pen = area_take_row(&area);
    pen_text(&pen, INK_PLAIN | BOLD, figure_fixed((double)dots->matches, 0).text);
    pen_text(&pen, INK_PLAIN, " exact matches");
    area_take_row(&area);
    widget_paragraph(ui, &area, INK_DIM, "Across");
    widget_paragraph(ui, &area, INK_PLAIN, dots->name_a);
    widget_paragraph(ui, &area, INK_DIM, "Up");
    widget_paragraph(ui, &area, INK_PLAIN, dots->name_b);
    area_take_row(&area);
    widget_paragraph(ui, &area, ink_of(DOT_FORWARD), "/ same strand");
    widget_paragraph(ui, &area, ink_of(DOT_REVERSE), "\\ reverse complement");
    area_take_row(&area);
    widget_paragraph(ui, &area, INK_DIM, "Thinly matched spots are left out.");
}

void view_dots(Ui *ui, Area area)
{
    const DotGrid *dots = ui->snapshot->dots;
    if (!dots) {
        widget_paragraph(ui, &area, INK_DIM,
                         "The dot plot appears when a bundled comparison has finished.");
        return;
    }
    bool with_legend = area.width >= 2 * LEGEND_WIDTH;
    int room = area.width - (with_legend ? LEGEND_WIDTH : 0);
    Area chart = area_take_left(&area, min_int(room, AXIS_WIDTH + 5 * area.height / 2));
    area_take_left(&area, 3);
    if (with_legend)
        draw_legend(ui, area);
    Pen bottom = area_row(area_take_bottom(&chart, 1), 0);
    widget_axis(ui, area_take_left(&chart, AXIS_WIDTH), figure_count((double)dots->length_b));
    Figure length = figure_with(figure_count((double)dots->length_a), " bases");
    pen_take(&bottom, AXIS_WIDTH - 1);
    pen_glyph(&bottom, INK_FAINT, ui->glyphs->corners[2]);
    int width = (int)strlen(length.text) + 1;
    pen_repeat(&bottom, INK_FAINT, ui->glyphs->rule, pen_room(&bottom) - width);
    pen_right(&bottom, INK_DIM, length.text, width);
    draw_kept_plot(ui, chart);
}

void view_dots_panel(Ui *ui, Area area)
{
    Pen heading = widget_panel(ui, &area, "Dots");
    pen_text(&heading, INK_DIM,
             figure_with(figure_count((double)ui->snapshot->dots->matches), " matches ").text);
    draw_kept_plot(ui, area);
}
