/* The front end of --record: a line on standard error for each run. */
#pragma once

#include "model/frontend.h"

Frontend *headless_open(void);
/* A line on standard error. It is dropped if the reader has stalled, since signals are blocked and
 * nothing could end the wait. */
void headless_say(const char *text);
