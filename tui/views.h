/* The table of views. Each is drawn by a file of its own. */
#pragma once

#include "tui/ui.h"

typedef enum {
    FIT_INSET,
    FIT_OWN_MARGINS,
    FIT_ABOVE_CHARTS, /* inset; a list that may be short, and then leaves the rest to the history */
} ViewFit;

typedef struct {
    const char *name;
    void (*draw)(Ui *ui, Area area);
    ViewFit fit;
} ViewInfo;

extern const ViewInfo views[VIEWS];

void views_show(Ui *ui, ViewId view);
void views_step(Ui *ui, int step);
void views_scroll(Ui *ui, int rows_down);

/* The demo walks through the views, and a sweep opens its own. Times are in seconds. */
void views_follow(Ui *ui, double now);
/* Keeps the demo on this view for a while, since someone is at the keys. */
void views_hold(Ui *ui, double now);

void view_threads(Ui *ui, Area area);
void view_cores(Ui *ui, Area area);
void view_map(Ui *ui, Area area);
void view_history(Ui *ui, Area area);
void view_tasks(Ui *ui, Area area);
void view_runs(Ui *ui, Area area);
void view_sweep(Ui *ui, Area area);
void view_regions(Ui *ui, Area area);
void view_dots(Ui *ui, Area area);
void view_output(Ui *ui, Area area);
void view_help(Ui *ui, Area area);
void view_columns(Ui *ui, Area area);

/* Parts of views, which also fill the room that a small machine leaves under its table. */
void view_history_panel(Ui *ui, Area area);
void view_runs_panel(Ui *ui, Area area);
void view_regions_panel(Ui *ui, Area area);
void view_dots_panel(Ui *ui, Area area);
void view_output_panel(Ui *ui, Area area);
/* The rows that the regions need, without their threads. */
int view_regions_rows(const Ui *ui);

/* Shows or hides the column under the cursor. */
void view_columns_toggle(Ui *ui);
