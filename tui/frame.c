#include "tui/frame.h"

#include <string.h>

#include "base/text.h"
#include "tui/scoreboard.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { NOTICE_ROWS = 4, CHARTS_HEIGHT_MIN = 8 };

static bool has_tab(const Ui *ui, ViewId view)
{
    return view == ui->options.view || ui_offers(ui, view);
}

static void draw_reading_label(const Ui *ui, Pen pen)
{
    if (!ui->reading.whole_run || ui->options.view > VIEW_MAP)
        return;
    Figure number = figure_fixed(ui->snapshot->run.number, 0);
    const char *words = pen_room(&pen) > 24 ? " averages of run " : " mean of #";
    Pen label = pen_take_right(&pen, (int)(strlen(words) + strlen(number.text)) + 2);
    pen_text(&label, INK_WARNING, words);
    pen_text(&label, INK_WARNING, figure_with(number, " ").text);
}

static void draw_tabs(Ui *ui, Pen pen)
{
    pen_fill(pen, INK_FAINT, ui->glyphs->rule);
    pen_take(&pen, 1);
    /* On a narrow screen, drop tabs from the left until the current one fits. */
    int first = ui->options.view, room = pen_room(&pen) - (int)strlen(views[first].name) - 2;
    for (; first > 0; first--) {
        room -= has_tab(ui, first - 1) ? (int)strlen(views[first - 1].name) + 2 : 0;
        if (room < 0)
            break;
    }
    for (int view = first; view < VIEWS; view++) {
        int width = (int)strlen(views[view].name) + 2;
        if (!has_tab(ui, view))
            continue;
        if (width > pen_room(&pen))
            break;
        Pen tab = pen_take(&pen, width);
        ui_add_hotspot(ui, tab, CLICK_VIEW, view);
        Style style = view == (int)ui->options.view ? BADGE(INK_ACCENT) : INK_PLAIN;
        pen_fill(tab, style, ' ');
        pen_take(&tab, 1);
        pen_text(&tab, style, views[view].name);
    }
    draw_reading_label(ui, pen);
}

static void draw_message_below(const Ui *ui, Area *area, Style style, const char *text, int rows)
{
    rows = min_int(widget_paragraph_height(text, area->width - 2), rows);
    Area place = area_inset(area_take_bottom(area, rows));
    widget_paragraph(ui, &place, style, text);
}

/* Covers the bottom of the area, so that the layout does not jump when a message comes and goes. */
static void draw_message_over(const Ui *ui, Area area, Style style, const char *text)
{
    int rows = min_int(widget_paragraph_height(text, area.width - 2), NOTICE_ROWS);
    Area place = area_take_bottom(&area, rows);
    for (int y = 0; y < place.height; y++)
        pen_fill(area_row(place, y), style, ' ');
    place = area_inset(place);
    widget_paragraph(ui, &place, style, text);
}

static void draw_question(const Ui *ui, Area area)
{
    char text[200];
    text_format(text, sizeof text,
                "SMT%d for the whole machine (w), or for this job only (j)? The whole machine's "
                "CPUs are switched by hotplug, and put back when you quit.",
                ui->snapshot->next.smt);
    draw_message_over(ui, area, BADGE(INK_ALERT), text);
}

static void draw_other_work(const Ui *ui, Area area)
{
    Pen pen = area_row(area, 0);
    pen_text(&pen, ui_jobless(ui) ? INK_DIM : INK_OTHER | BOLD,
             ui_jobless(ui) ? "Busiest: " : "Other work: ");
    widget_clipped(ui, &pen, INK_PLAIN, ui->snapshot->other_work);
}

static void draw_view(Ui *ui, Area area)
{
    const ViewInfo *view = &views[ui->options.view];
    view->draw(ui, view->fit == FIT_OWN_MARGINS ? area : area_inset(area));
    if (view->fit != FIT_ABOVE_CHARTS)
        return;
    int spare = 0;
    while (spare < area.height && pen_blank(area_row(area, area.height - 1 - spare)))
        spare++;
    if (spare > CHARTS_HEIGHT_MIN)
        view_history_panel(ui, area_take_bottom(&area, spare - 1));
}

void frame_draw(Ui *ui, Area area)
{
    const Snapshot *snapshot = ui->snapshot;
    ui->frame = area;
    ui->hotspot_count = 0;
    key_bar_draw(ui, &area);
    header_draw(ui, &area);
    meters_draw(ui, &area);
    area_take_top(&area, ui_roomy(ui));
    draw_tabs(ui, area_take_row(&area));
    draw_message_below(ui, &area, INK_WARNING, snapshot->missing, ui_cramped(ui) ? 1 : 2);
    draw_message_below(ui, &area, INK_PLAIN | BOLD, snapshot->caption, ui_cramped(ui) ? 1 : 2);
    Area body = area;
    Area status = area_inset(area_take_bottom(&body, !ui_cramped(ui)));
    if (*snapshot->other_work)
        draw_other_work(ui, status);
    else if (ui->options.view != VIEW_SWEEP)
        scoreboard_draw_verdict(ui, status, 0);
    draw_view(ui, body);
    if (snapshot->asking_method)
        draw_question(ui, area);
    else if (strcmp(snapshot->notice, ui->dismissed_notice) != 0)
        draw_message_over(ui, area, INK_ACCENT | BOLD, snapshot->notice);
}
