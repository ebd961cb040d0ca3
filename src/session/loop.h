/* The one event loop. A driver makes snapshots, live or from a recording; a front end shows them.
 */
#pragma once

#include "model/frontend.h"

enum { DRIVER_FDS = 8 };

typedef struct Driver Driver;
struct Driver {
    Snapshot *snapshot;
    struct pollfd fds[DRIVER_FDS]; /* an fd of -1 is unused */
    double deadline;               /* of the next tick, on clock_seconds; INFINITY for none */
    struct TaskWatch *tasks;       /* has readings of its own between ticks; NULL in a replay */
    bool finished;
    /* These three return false, with an error, to end the loop. tick sets the next deadline. */
    bool (*tick)(Driver *self, Error *error);
    /* Once `fds` has events. Sets *changed when there is something new to show. */
    bool (*input)(Driver *self, bool *changed, Error *error);
    /* COMMAND_QUIT also stands for a signal; the loop goes on until the driver has finished. */
    bool (*command)(Driver *self, Command command, Error *error);
    /* Around Ctrl-Z. May be NULL. */
    void (*suspend)(Driver *self, bool suspended);
};

/* Holds back the signals that the loop handles. Call it before anything that must be undone. */
void loop_block_signals(void);
void loop_unblock_signals(void);
/* *quit_signal is the signal that ended the loop, or 0. */
bool loop_run(Driver *driver, Frontend *frontend, int *quit_signal, Error *error);
/* Ends the process as that signal would have, so that a shell's loop ends too. */
int loop_die_of(int quit_signal);
