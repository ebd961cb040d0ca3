/* The end of the loop that faces the user: the screen, or the messages of a headless recording.
 * None of its functions may block, since samples are taken between them. */
#pragma once

#include <poll.h>

#include "model/command.h"
#include "model/snapshot.h"

enum { FRONTEND_FDS = 2 };

typedef struct Frontend Frontend;
struct Frontend {
    /* What to wait for; the front end may change it at any call. An fd of -1 is unused. */
    struct pollfd fds[FRONTEND_FDS];
    bool shows_tasks; /* so they are worth reading at every tick */
    /* Called once `fds` has events, until it returns false. A lost terminal is COMMAND_QUIT. */
    bool (*next_command)(Frontend *self, const Snapshot *snapshot, Command *command);
    /* Called after each tick, input, signal or change of phase. */
    void (*show)(Frontend *self, const Snapshot *snapshot);
    /* SIGWINCH; SIGTSTP, just before the loop stops the process; SIGCONT. May be NULL. */
    void (*signal)(Frontend *self, int number);
    void (*close)(Frontend *self);
};
