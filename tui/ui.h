/* What the user has chosen to see, and what a frame is drawn from. */
#pragma once

#include <stdint.h>

#include "model/snapshot.h"
#include "tui/canvas.h"
#include "tui/glyphs.h"
#include "tui/task_rows.h"

typedef enum {
    VIEW_THREADS,
    VIEW_CORES,
    VIEW_MAP,
    VIEW_HISTORY,
    VIEW_TASKS,
    VIEW_RUNS,
    VIEW_SWEEP,
    VIEW_REGIONS,
    VIEW_DOTS,
    VIEW_OUTPUT,
    VIEW_HELP,
    VIEW_COLUMNS,
    VIEWS
} ViewId;

enum { BY_CORE = -1, HOTSPOTS_MAX = 96 };

/* What the config file can set. */
typedef struct {
    ViewId view;
    MetricMask hidden;
    int sort; /* a Metric, or BY_CORE */
    Metric map;
    GlyphSet glyphs;
    bool color, mouse;
} ScreenOptions;

typedef enum { CLICK_KEY, CLICK_VIEW, CLICK_SORT, CLICK_TASK_SORT, CLICK_COLUMN } ClickKind;

typedef struct {
    Pen place;
    ClickKind kind;
    int value;
} Hotspot;

/* The values of a stretch of time: one tick, or a whole run. */
typedef struct {
    const Values *total, *cpu;
    double seconds;
    bool whole_run;
} ShownValues;

/* By default, values are live during a run, and its averages stay after it. */
typedef enum { READING_BY_PHASE, READING_LIVE, READING_AVERAGES } ReadingChoice;

typedef enum { TYPING_NOTHING, TYPING_SEARCH, TYPING_FILTER } Typing;

typedef struct {
    TaskChoices choices;
    Typing typing;
    char search[TASK_TEXT_MAX];
    int followed; /* the task_row_identity that the cursor stays on, or 0 */
    int top;      /* the first row on the screen */
    TaskRows rows;
    bool rows_are_current; /* with the choices */
    unsigned rows_reading;
} TasksView;

typedef struct {
    ScreenOptions options;
    const Glyphs *glyphs;
    ViewId view_before; /* where Esc leads from the help and the columns */
    bool ascending;
    ReadingChoice reading_choice;
    char dismissed_notice[sizeof((Snapshot *)0)->notice];
    int scroll, page; /* in rows; each view keeps `scroll` within what it has */
    unsigned long output_lines_seen;
    double tour_due;  /* when the demo shows its next view; 0 before the first frame */
    bool sweep_shown; /* the Sweep view has opened by itself for this sweep */
    bool repaint;
    struct Pause *pause;
    TasksView tasks_view;
    double peak_watts; /* the scale of the power meter */

    const Snapshot *snapshot;
    const History *history;
    const TaskList *tasks; /* NULL when there are none to show */
    ShownValues reading;

    /* Set while the last frame was drawn. */
    Area frame;
    Hotspot hotspots[HOTSPOTS_MAX];
    int hotspot_count;

    /* Kept between frames, so that they need not be worked out again. */
    const Task **task_on; /* by CPU number */
    unsigned task_on_reading;
    struct CpuRow *rows;
    struct Scoreboard *scoreboard;
    struct DotPicture *dot_picture;
} Ui;

/* Call before each frame and key. */
void ui_attach(Ui *ui, const Snapshot *snapshot);
void ui_toggle_reading(Ui *ui);
void ui_toggle_pause(Ui *ui);
/* Whether the view has a tab: one with nothing to show has none. */
bool ui_offers(const Ui *ui, ViewId view);
void ui_free(Ui *ui);
/* Of ui->tasks, as the user has chosen to see them. */
const TaskRows *ui_task_rows(Ui *ui);
/* The name of the task that used that CPU most, or "". */
const char *ui_task_on(Ui *ui, int cpu);

void ui_add_hotspot(Ui *ui, Pen place, ClickKind kind, int value);
const Hotspot *ui_hotspot_at(const Ui *ui, int x, int y);
/* The first of `count` rows to show, when `visible` fit. */
int ui_scroll(Ui *ui, int count, int visible);

static inline bool ui_has(const Ui *ui, Metric metric)
{
    return (int)metric < ui->snapshot->metrics->count &&
           metric_present(ui->snapshot->metrics, metric);
}

static inline bool ui_cramped(const Ui *ui)
{
    return ui->frame.height < 16;
}

/* Whether the screen can spare blank rows between its parts. */
static inline bool ui_roomy(const Ui *ui)
{
    return ui->frame.height >= 36 && ui->snapshot->topology->present_count <= ui->frame.height / 3;
}

/* Whether the whole machine is being watched, so that all work counts as the job's. */
static inline bool ui_jobless(const Ui *ui)
{
    return ui->snapshot->mode == MODE_WATCH && !ui_has(ui, METRIC_OTHER_PCT);
}

const char *ui_title(const Ui *ui, Metric metric);
/* What turns the metric's value in the reading into the one shown: counts are per second. */
double ui_scale(const Ui *ui, Metric metric);
/* Such as "measured" or "estimated". Made-up data is always "synthetic". */
const char *ui_origin(const Ui *ui, Metric metric);
/* "~" for an estimate, "*" for a substitute event, or "". */
const char *ui_mark(const Ui *ui, Metric metric);
