/* The terminal as a device: its modes, and reads and writes that never block. */
#pragma once

#include <stddef.h>
#include <termios.h>

#include "base/error.h"

typedef struct {
    int fd;
    bool taken, lost;
    bool shared; /* fd is the shell's own open file, so it must not stay non-blocking */
    struct termios shell_modes;
    char reset_sequence[256]; /* puts back the terminal's screen, cursor and mouse mode */
    char *queue;
    size_t queued, capacity;
} Tty;

bool tty_open(Tty *tty, Error *error);
void tty_close(Tty *tty);
/* Fails while the program is in the background. */
bool tty_take(Tty *tty);
/* Gives the terminal back to the shell. A crash does so too. */
void tty_release(Tty *tty);
void tty_size(const Tty *tty, int *width, int *height);

size_t tty_read(Tty *tty, char *bytes, size_t size);
/* Room for `size` more bytes at the end of the queue. */
char *tty_reserve(Tty *tty, size_t size);
/* Writes as much of the queue as the terminal will take. */
void tty_flush(Tty *tty);
