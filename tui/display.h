/* Turns frames into bytes for the terminal, through curses. */
#pragma once

#include "tui/canvas.h"
#include "tui/tty.h"

typedef struct Display Display;

Display *display_open(Tty *tty, bool color, bool mouse, Error *error);
void display_close(Display *display);
bool display_has_color(const Display *display);
/* Switches the terminal from the shell's screen to ours. */
void display_enter(Display *display);
/* Takes the terminal's present size, and sends the next frame whole. */
void display_reset(Display *display);

/* A blank frame to draw on. */
Area display_begin(Display *display);
/* Queues on the Tty what differs from the frame before. */
void display_end(Display *display);
