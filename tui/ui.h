/* What the user has chosen to see, and what a frame is drawn from. */
#pragma once

#include <stdint.h>

#include "model/snapshot.h"
#include "tui/canvas.h"
#include "tui/glyphs.h"

typedef enum {
    VIEW_THREADS,
    VIEW_CORES,
    VIEW_MAP,
    VIEW_HISTORY,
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
} Options;

typedef enum { CLICK_KEY, CLICK_VIEW, CLICK_SORT, CLICK_COLUMN } ClickKind;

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
} Reading;

/* By default, values are live during a run, and its averages stay after it. */
typedef enum { READING_BY_PHASE, READING_LIVE, READING_AVERAGES } ReadingChoice;

typedef struct {
    Options options;
    const Glyphs *glyphs;
    ViewId view_before; /* where Esc leads from the help and the columns */
    bool ascending;
    ReadingChoice reading_choice;
    char dismissed_notice[sizeof((Snapshot *)0)->notice];
    int scroll, page; /* in rows; each view keeps `scroll` within what it has */
    unsigned long output_lines_seen;
    double tour_due; /* when the demo shows its next view; 0 before the first frame */
    bool sweep_shown, repaint;
    struct Pause *pause;
    double peak_watts; /* the scale of the power meter */

    const Snapshot *snapshot;
    const History *history;
    Reading reading;

    /* Of the last frame. */
    Area frame;
    Hotspot hotspots[HOTSPOTS_MAX];
    int hotspot_count;

    /* Kept between frames to spare work. */
    struct CpuRow *rows;
    struct Scoreboard *scoreboard;
    struct DotPicture *dot_picture;
} Ui;

/* Call before each frame and key. */
void ui_attach(Ui *ui, const Snapshot *snapshot);
void ui_toggle_reading(Ui *ui);
void ui_toggle_pause(Ui *ui);
void ui_free(Ui *ui);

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

/* Watching the whole machine, "the job" is everything. */
static inline bool ui_jobless(const Ui *ui)
{
    return ui->snapshot->mode == MODE_WATCH && !ui_has(ui, METRIC_OTHER_PCT);
}

const char *ui_title(const Ui *ui, Metric metric);
/* What turns the metric's value in the reading into the one shown: counts are per second. */
double ui_scale(const Ui *ui, Metric metric);
/* Such as "measured"; never that for made-up data. */
const char *ui_origin(const Ui *ui, Metric metric);
/* "~" for an estimate, "*" for a substitute event, or "". */
const char *ui_mark(const Ui *ui, Metric metric);
