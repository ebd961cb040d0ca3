/* Turns bytes from the terminal into keys. Curses' getch will not do: it blocks after an Esc, and
 * it returns an unknown sequence byte by byte, whose digits would change the SMT level. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { KEY_ESCAPE = 27, KEY_DELETE = 127 };

typedef struct {
    int code; /* a character or a curses KEY_; KEY_MOUSE is a click at x, y */
    int x, y;
} Key;

typedef struct {
    char bytes[256];
    size_t size;
} Input;

/* Takes the first key off the input. An unfinished sequence stays there, until it is `overdue`. */
bool input_next(Input *input, bool overdue, Key *key);
