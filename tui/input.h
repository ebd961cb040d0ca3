/* Bytes from the terminal, as keys. Curses' own getch waits after an Esc, and hands over the
 * digits of a sequence that it does not know, which here would change the SMT level. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { KEY_ESCAPE = 27 };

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
