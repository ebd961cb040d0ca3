#include "plot/sheet.h"

#include <string.h>

#include "base/text.h"

enum { LEGEND_ROW = 20, LEGEND_SAMPLE = 30 };

void sheet_begin(Canvas *canvas, const char *title, const char *subtitle, unsigned flags)
{
    canvas->width = SHEET_WIDTH;
    canvas_heading(canvas, title, subtitle);
    if (!(flags & FLAG_SYNTHETIC))
        return;
    double middle = canvas->height + 10;
    canvas_line(canvas, MARGIN, middle, SHEET_RIGHT, middle, 0xfdf0c8, 22);
    canvas_text(canvas, SHEET_WIDTH / 2.0, middle,
                "SYNTHETIC: includes made-up data, not measurements",
                (TextStyle){PLAIN_TEXT - 1, .anchor = 0.5, .bold = true});
    canvas->height += 28;
}

void sheet_end(Canvas *canvas, const char *notes, unsigned flags)
{
    static const TextStyle style = {SMALL_TEXT - 1, .colour = GREY};
    char warnings[NOTES_MAX] = "";
    for (int i = 0; i < RUN_FLAGS; i++)
        if (flags & ~FLAG_SYNTHETIC & 1U << i)
            text_append(warnings, sizeof warnings, "%s %s",
                        *warnings ? ";" : "Flagged:", run_flags[i].help);
    canvas->height += 4;
    canvas_paragraph(canvas, notes + strspn(notes, " "), style);
    canvas_paragraph(canvas, text_append(warnings, sizeof warnings, "%s", *warnings ? "." : ""),
                     style);
    canvas->height += MARGIN / 2.0;
}

void sheet_legend(Canvas *canvas, double *x, SeriesPen pen, const char *text)
{
    static const TextStyle style = {PLAIN_TEXT - 1,
                                    .room = SHEET_RIGHT - SHEET_LEFT - LEGEND_SAMPLE - 6};
    double width = LEGEND_SAMPLE + 6 + canvas_measure(canvas, text, style);
    if (*x == 0 || *x + width > SHEET_RIGHT) {
        *x = SHEET_LEFT;
        canvas->height += LEGEND_ROW;
    }
    double y = canvas->height - LEGEND_ROW / 2.0;
    pen_line(canvas, pen, *x, y, *x + LEGEND_SAMPLE, y);
    pen_mark(canvas, pen, *x + LEGEND_SAMPLE / 2.0, y);
    canvas_text(canvas, *x + LEGEND_SAMPLE + 6, y, text, style);
    *x += width + 22;
}

Axis sheet_panel(Canvas *canvas, const char *title, double height)
{
    Axis axis = {title, .start = canvas->height + 10 + height, .end = canvas->height + 10};
    canvas->height = axis.start + 12;
    return axis;
}

void sheet_note_source(char notes[NOTES_MAX], const Run *run, int metric)
{
    static const char *const residencies[RESIDENCY_SOURCES] = {
        [RESIDENCY_NONE] = "",
        [RESIDENCY_MODE_EVENTS] = "counted by the processor's SMT-mode events",
        [RESIDENCY_ONE_THREAD_EVENT] = "derived from the processor's one-thread-active event",
        [RESIDENCY_SWITCHES] = "derived from the scheduler's context switches",
        [RESIDENCY_ESTIMATE] = "an estimate, from how busy the siblings were",
    };
    const char *subject = "Residency", *source = "";
    if (metric == METRIC_ICACHE_PREFETCHES) {
        subject = "Instruction prefetches";
        source = run->context->icache_event;
    } else if (metric == METRIC_DCACHE_PREFETCHES) {
        subject = "Data prefetches";
        source = run->context->dcache_event;
    } else if (metric == METRIC_WATTS || metric == METRIC_JOULES) {
        subject = "Power sensor";
        source = run->context->power_source;
    } else if (metric_row(metric)->smt_mode) {
        source = residencies[run->context->residency];
    }
    char sentence[256];
    if (*source &&
        !strstr(notes, text_format(sentence, sizeof sentence, " %s: %.200s.", subject, source)))
        text_append(notes, NOTES_MAX, "%s", sentence);
}
