#include "tui/widgets.h"

#include <string.h>

#include "base/memory.h"

static int cells_for(double share, int width)
{
    return share > 0 ? share < 1 ? (int)(share * width + 0.5) : width : 0;
}

void widget_bar(const Ui *ui, Pen pen, Style style, double share)
{
    if (isnan(share))
        return;
    pen_repeat(&pen, style, ui->glyphs->bar, cells_for(share, pen_room(&pen)));
    pen_fill(pen, INK_FAINT, ui->glyphs->bar_empty);
}

void widget_busy_bar(const Ui *ui, Pen pen, const Values *values)
{
    double job = values->of[METRIC_JOB_PCT], busy = job;
    value_add(
        &busy,
        values->of[isnan(values->of[METRIC_OTHER_PCT]) ? METRIC_CLIENT_PCT : METRIC_OTHER_PCT]);
    if (isnan(busy))
        return;
    int job_cells = cells_for(job / 100, pen_room(&pen));
    int busy_cells = cells_for(busy / 100, pen_room(&pen));
    pen_repeat(&pen, INK_JOB, ui->glyphs->bar, job_cells);
    pen_repeat(&pen, INK_OTHER, ui->glyphs->bar_other, busy_cells - job_cells);
    pen_fill(pen, INK_FAINT, ui->glyphs->bar_empty);
}

void widget_mode_bar(Pen pen, const Values *values)
{
    int width = pen_room(&pen), drawn = 0;
    double sum = 0;
    for (int mode = 0; mode < SMT_MODES; mode++) {
        double share = values->of[METRIC_SMT1_PCT + mode];
        sum += share > 0 ? share / 100 : 0;
        int cells = cells_for(sum, width) - drawn;
        pen_repeat(&pen, INK_SMT + mode, '0' + (1 << mode), cells);
        drawn += cells;
    }
}

static int mode_of(int smt)
{
    return smt > 4 ? 3 : smt > 2 ? 2 : smt > 1 ? 1 : 0;
}

int widget_mode_count(const Ui *ui)
{
    return mode_of(ui->snapshot->topology->max_smt) + 1;
}

Style widget_smt_ink(int smt)
{
    return INK_SMT + mode_of(smt);
}

static void draw_box(const Ui *ui, Area area)
{
    const Glyphs *glyphs = ui->glyphs;
    int right = area.width - 1, bottom = area.height - 1;
    pen_fill(area_row(area, bottom), INK_FAINT, glyphs->rule);
    for (int y = 0; y <= bottom; y++) {
        const wchar_t *corners = y == 0        ? glyphs->corners
                                 : y == bottom ? glyphs->corners + 2
                                               : NULL;
        area_put(area, 0, y, INK_FAINT, corners ? corners[0] : glyphs->upright);
        area_put(area, right, y, INK_FAINT, corners ? corners[1] : glyphs->upright);
    }
}

int widget_panel_rows(const Ui *ui)
{
    return ui->frame.height >= 30 ? 2 : 1;
}

Pen widget_panel(const Ui *ui, Area *area, const char *title)
{
    bool boxed = widget_panel_rows(ui) == 2;
    pen_fill(area_row(*area, 0), INK_FAINT, ui->glyphs->rule);
    if (boxed) {
        draw_box(ui, *area);
        area_take_bottom(area, 1);
    }
    *area = area_inset(*area);
    Pen pen = area_take_row(area);
    if (boxed)
        *area = area_inset(*area);
    pen_glyph(&pen, INK_PLAIN, ' ');
    pen_text(&pen, INK_PLAIN | BOLD, title);
    pen_glyph(&pen, INK_PLAIN, ' ');
    return pen;
}

void widget_separator(const Ui *ui, Pen *pen, Style style)
{
    pen_glyph(pen, style, ' ');
    pen_glyph(pen, style, ui->glyphs->dot);
    pen_glyph(pen, style, ' ');
}

void widget_clipped(const Ui *ui, Pen *pen, Style style, const char *text)
{
    int room = pen_room(pen);
    if (!text[pen_text_fit(text, room)]) {
        pen_text(pen, style, text);
        return;
    }
    Pen start = pen_take(pen, room - 1);
    pen_text(&start, style, text);
    pen_glyph(pen, style, ui->glyphs->ellipsis);
}

void widget_setting(Pen *pen, Style style, const Setting *setting)
{
    /* Every frame shows the same two settings, and describing one takes several printfs. */
    static struct {
        Setting setting;
        char text[SETTING_TEXT_MAX];
    } recent[2];
    static int latest;
    for (int tries = 0; !setting_equal(&recent[latest].setting, setting) || !*recent[latest].text;
         tries++) {
        if (tries == 0) {
            latest = !latest;
        } else {
            recent[latest].setting = *setting;
            setting_describe(setting, recent[latest].text, sizeof recent[latest].text);
        }
    }
    pen_text(pen, style, recent[latest].text);
}

bool widget_wrap(const char **text, int width, char *line, size_t size)
{
    const char *start = *text;
    if (!*start || width < 1)
        return false;
    size_t length = strcspn(start, "\n"), limit = pen_text_fit(start, width);
    limit = limit < 1 ? 1 : limit < size ? limit : size - 1;
    if (length > limit) {
        const char *space = memrchr(start, ' ', limit + 1);
        length = space && space > start ? (size_t)(space - start) : limit;
    }
    memcpy(line, start, length);
    line[length] = '\0';
    *text = start + length + (start[length] == ' ' || start[length] == '\n');
    return true;
}

int widget_paragraph_height(const char *text, int width)
{
    char line[256];
    int height = 0;
    while (widget_wrap(&text, width, line, sizeof line))
        height++;
    return height;
}

void widget_paragraph(const Ui *ui, Area *area, Style style, const char *text)
{
    char line[256];
    while (area->height > 1 && widget_wrap(&text, area->width, line, sizeof line)) {
        Pen pen = area_take_row(area);
        pen_text(&pen, style, line);
    }
    if (*text) {
        Pen pen = area_take_row(area);
        widget_clipped(ui, &pen, style, text);
    }
}

double widget_round_up(double value)
{
    static const double steps[] = {1, 1.5, 2, 3, 4, 5, 6, 8};
    if (!(value > 0) || isinf(value))
        return 1;
    double unit = 1e-9;
    while (unit * 10 <= value)
        unit *= 10;
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (steps[i] * unit >= value)
            return steps[i] * unit;
    return 10 * unit;
}

void widget_axis(const Ui *ui, Area area, Figure top)
{
    for (int y = 0; y < area.height; y++) {
        bool at_bottom = y > 0 && y == area.height - 1;
        Pen pen = area_row(area, y);
        pen_right(&pen, INK_DIM, y == 0 ? top.text : at_bottom ? "0" : "", area.width - 1);
        pen_glyph(&pen, INK_FAINT, y == 0 || at_bottom ? ui->glyphs->axis : ui->glyphs->upright);
    }
}
