/* Styles as curses attributes, for 256 colours, 8, or none. */
#pragma once

#include <curses.h>

#include "tui/style.h"

/* After newterm. Returns whether there will be colour. */
bool palette_start(bool color_wanted);
/* A blank in that style. */
cchar_t palette_blank(Style style);
