/* Tells the processes that a command left, and that will finish, from daemons, which will not.
 * They are the descendants of the calling process. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* All zero until leftovers_begin. */
typedef struct {
    double began, give_up_at, next_look, last_worked; /* on clock_seconds */
    double cpu_s, written;                            /* in all, when they last worked */
    double read;                                      /* bytes, when give_up_at was last put off */
} Leftovers;

/* The command has just ended, after running for `command_s`. */
void leftovers_begin(Leftovers *leftovers, double command_s);
/* True once they have been idle for a few seconds, or have worked for too long. */
bool leftovers_overdue(Leftovers *leftovers);
/* Such as "ssh-agent (4711), sleep (4712)". */
void leftovers_name(char *text, size_t size);
