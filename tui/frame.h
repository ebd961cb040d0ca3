/* A whole frame: the header, the tabs, the view, the messages and the key bar. */
#pragma once

#include "tui/ui.h"

void frame_draw(Ui *ui, Area area);

/* Each takes the rows that it uses off the area. */
void header_draw(const Ui *ui, Area *area);
void meters_draw(const Ui *ui, Area *area);
void key_bar_draw(Ui *ui, Area *area);
