/* Whether a study's settings can be compared at all: whether their runs did the same work, on the
 * CPUs and with the threads that their labels say. */
#pragma once

#include "analysis/study.h"

/* The first reason why not. Needs the groups' summaries. */
Objection comparable_check(const Study *study);
/* Whether a server used next to no CPU while its client ran, at every setting. */
bool comparable_server_idle(const Study *study);
