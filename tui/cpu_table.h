/* The table of hardware threads or of cores, in as many panes as it takes to show them all. */
#pragma once

#include "tui/ui.h"

/* Takes the rows that it uses off the area. Draws nothing, and fails, if the machine is too large
 * for it; a sorted table scrolls instead. */
bool cpu_table_draw(Ui *ui, Area *area, bool cores);
