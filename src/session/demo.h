/* What an unattended session runs, and what it says about it. */
#pragma once

#include "session/session.h"

/* The next round: the machine's settings, with the next bundled job unless one was named. */
void demo_plan(Session *session);
void demo_describe_run(Session *session, const Setting *setting);
/* Leaves the result on the screen for a moment, and forgets the oldest runs. */
void demo_rest(Session *session);
