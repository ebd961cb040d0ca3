/* The two forms of a sweep's chart. Each draws a panel for each quantity. */
#pragma once

#include "plot/pages.h"

void sweep_draw_lines(Canvas *canvas, const ChartPage *page, const Quantity *panels, int count);
void sweep_draw_bars(Canvas *canvas, const ChartPage *page, const Quantity *panels, int count);

/* What both forms share. */
void sweep_scale(Axis *axis, const ChartPage *page, Quantity quantity);
/* Whether each line of the quantity gets a label at its best point. */
bool sweep_names_best(const ChartPage *page, Quantity quantity);
