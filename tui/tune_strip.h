/* The search in progress: a row of marks for the settings, which drop out as it goes. */
#pragma once

#include "tui/ui.h"

/* Takes the rows that it uses off the area. Draws nothing unless smtmon is tuning. */
void tune_strip_draw(const Ui *ui, Area *area);
