/* The main quantity, and on a wide screen speed, against the study's axis, with a line for each SMT
 * level. */
#pragma once

#include "analysis/study.h"
#include "tui/ui.h"

/* Whether the study has more than one place on its axis. */
bool sweep_chart_worthwhile(const Study *study);
void sweep_chart_draw(const Ui *ui, Area area, const Study *study);
