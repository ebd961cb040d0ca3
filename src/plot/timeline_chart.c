#include "base/memory.h"
#include "base/text.h"
#include "plot/captions.h"
#include "plot/sheet.h"
#include "plot/timeline.h"

enum { LINES_MAX = SMT_MODES, PANEL_HEIGHT = 115 };

typedef struct {
    const char *title;
    bool percent;
    struct {
        Metric metric;
        const char *name; /* NULL ends the list; "" needs no legend */
    } lines[LINES_MAX];
} Panel;

static const Panel panels[] = {
    {"CPU time (%)", true, {{METRIC_JOB_PCT, "the job"}, {METRIC_OTHER_PCT, "other work"}}},
    {"IPC", false, {{METRIC_IPC, ""}}},
    {"Prefetches/s",
     false,
     {{METRIC_ICACHE_PREFETCHES, "instructions"}, {METRIC_DCACHE_PREFETCHES, "data"}}},
    {"Residency (%)",
     true,
     {{METRIC_SMT1_PCT, "SMT1 mode"},
      {METRIC_SMT2_PCT, "SMT2 mode"},
      {METRIC_SMT4_PCT, "SMT4 mode"},
      {METRIC_SMT8_PCT, "SMT8 mode"}}},
    {"Power (W)", false, {{METRIC_WATTS, ""}}},
    {"Progress (%)", true, {{METRIC_PROGRESS_PCT, ""}}},
};

/* Steps, since a value holds for its whole stretch; but progress is known at the stretch's end.
 * Returns the largest value, or NAN. */
static double trace(const RunTimeline *timeline, Metric metric, Point points[2 * TIMELINE_BINS],
                    size_t *count)
{
    double most = NAN;
    *count = 0;
    for (int bin = 0; bin < TIMELINE_BINS; bin++) {
        if (!(timeline->bins[bin].measured_s > 0))
            continue;
        Values values;
        tick_sum_totals(&timeline->bins[bin].sum, &values);
        double value = values.of[metric];
        if (metric_info(NULL, metric).is_count)
            value /= timeline->bins[bin].measured_s;
        if (metric != METRIC_PROGRESS_PCT)
            points[(*count)++] = (Point){.x = timeline->bins[bin].from_s, .y = value};
        points[(*count)++] = (Point){.x = timeline->bins[bin].to_s, .y = value};
        most = fmax(most, value);
    }
    return most;
}

static SeriesPen line_pen(int line)
{
    SeriesPen pen = pen_numbered(line);
    pen.shape = SHAPE_NONE;
    pen.dash = line;
    return pen;
}

/* Returns false, and draws nothing, if the run has none of the panel's metrics. */
static bool draw_panel(Canvas *canvas, const RunTimeline *timeline, const Panel *panel,
                       const Axis *x, Axis *y, const Run *run, char notes[NOTES_MAX])
{
    Point points[LINES_MAX][2 * TIMELINE_BINS];
    size_t counts[LINES_MAX] = {0};
    double most = NAN, legend = 0;
    for (int line = 0; line < LINES_MAX && panel->lines[line].name; line++) {
        Metric metric = panel->lines[line].metric;
        double largest = trace(timeline, metric, points[line], &counts[line]);
        if (isnan(largest) || (metric == METRIC_SMT8_PCT && largest == 0)) {
            counts[line] = 0;
            continue;
        }
        most = fmax(most, largest);
        sheet_note_source(notes, run, metric);
        if (*panel->lines[line].name)
            sheet_legend(canvas, &legend, line_pen(line), panel->lines[line].name);
    }
    if (isnan(most))
        return false;
    *y = sheet_panel(canvas, panel->title, PANEL_HEIGHT);
    axis_enclose(y, 0, panel->percent ? 100 : most);
    axis_draw_left(canvas, y, x, true);
    axis_draw_bottom(canvas, x, y, true);
    for (int line = 0; line < LINES_MAX; line++)
        pen_plot(canvas, line_pen(line), points[line], counts[line], x, y);
    return true;
}

void timeline_paint(Canvas *canvas, const void *subject)
{
    const RunTimeline *timeline = subject;
    const Run *run = timeline->run;
    char title[256], subtitle[CAPTION_MAX] = "", notes[NOTES_MAX], setting[SETTING_TEXT_MAX];
    text_format(title, sizeof title, "Timeline of run %d: %s", run->number,
                setting_describe(&run->context->setting, setting, sizeof setting));
    caption_run(subtitle, run->context, 0);
    text_format(notes, sizeof notes,
                "%s%zu sample%s%s. CPU time is a share of all online hardware threads.",
                run_is_result(run) ? "The median run of the winning setting. " : "",
                timeline->ticks, timeline->ticks == 1 ? "" : "s",
                timeline->ticks > TIMELINE_BINS ? ", averaged to fit" : "");
    sheet_begin(canvas, title, subtitle, run->flags);
    Axis x = {NULL, 0, run->elapsed_s, SHEET_LEFT, SHEET_RIGHT, AXIS_REAL, false}, y;
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(panels); i++)
        any |= draw_panel(canvas, timeline, &panels[i], &x, &y, run, notes);
    x.title = "Time since the start of the run (s)";
    if (any) {
        axis_draw_bottom(canvas, &x, &y, false);
        canvas->height += AXIS_BOTTOM_ROOM - 12;
    }
    sheet_end(canvas, notes, run->flags);
}
