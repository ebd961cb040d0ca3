/* The small parts that several views are made of. */
#pragma once

#include "tui/figure.h"
#include "tui/ui.h"

/* Shares run from 0 to 1. A missing one leaves the bar blank, which is not the same as empty. */
void widget_bar(const Ui *ui, Pen pen, Style style, double share);
/* The job's time, then everything else's. */
void widget_busy_bar(const Ui *ui, Pen pen, const Values *values);
/* The SMT modes' shares, each drawn with its digit, as in 1122224. */
void widget_mode_bar(Pen pen, const Values *values);
/* How many modes the machine has: 3 on an SMT4 processor. */
int widget_mode_count(const Ui *ui);
/* A round number, no less than `value`, for the top of a scale. */
double widget_round_up(double value);
/* The colour of an SMT level. */
Style widget_smt_ink(int smt);

/* Shrinks the area to the inside of a box with a title, or on a short screen, to what lies under a
 * rule. The pen is for more words after the title. */
Pen widget_panel(const Ui *ui, Area *area, const char *title);
/* How many rows that takes. */
int widget_panel_rows(const Ui *ui);
/* A scale from 0 up to `top`, with its line in the last column. */
void widget_axis(const Ui *ui, Area area, Figure top);
void widget_separator(const Ui *ui, Pen *pen, Style style);
/* Ends in an ellipsis if it does not fit. */
void widget_clipped(const Ui *ui, Pen *pen, Style style, const char *text);
/* Such as "SMT2, 16 threads". */
void widget_setting(Pen *pen, Style style, const Setting *setting);

/* Copies the next line of at most `width` columns, broken between words. False after the last. */
bool widget_wrap(const char **text, int width, char *line, size_t size);
int widget_paragraph_height(const char *text, int width);
/* Takes the rows that it uses off the area. */
void widget_paragraph(const Ui *ui, Area *area, Style style, const char *text);
