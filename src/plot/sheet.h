/* What every chart has around its axes: a heading, a legend and notes. */
#pragma once

#include "model/run.h"
#include "plot/pen.h"

enum {
    SHEET_WIDTH = 860,
    SHEET_LEFT = MARGIN + AXIS_LEFT_ROOM,
    SHEET_RIGHT = SHEET_WIDTH - MARGIN
};
enum { NOTES_MAX = 2048 };

/* `flags` are those of the runs shown: synthetic data gets a banner. */
void sheet_begin(Canvas *canvas, const char *title, const char *subtitle, unsigned flags);
/* Adds the notes, and what the flags mean. */
void sheet_end(Canvas *canvas, const char *notes, unsigned flags);

/* Adds an entry at *x, in a row at the bottom of the canvas. Start a new row with *x = 0. */
void sheet_legend(Canvas *canvas, double *x, SeriesPen pen, const char *text);
/* Adds a panel, and returns its upright axis, yet to be scaled. */
Axis sheet_panel(Canvas *canvas, const char *title, double height);

/* Appends a sentence on where the run's values of a metric came from, unless it is there already.
 */
void sheet_note_source(char notes[NOTES_MAX], const Run *run, int metric);
