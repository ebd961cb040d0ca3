/* The phases of a run and their progress, for smtmon and for a bar on the terminal. */
#pragma once

#include "compare/runtime/pool.h"

typedef enum { PHASE_NONE, PHASE_READ, PHASE_INDEX, PHASE_SEARCH, PHASE_WRITE } ProgressPhase;

extern const Observer progress_observer;

void progress_show_bar(bool wanted);
/* Ends the current phase and begins another. Call it while the pool is idle. */
void progress_enter(ProgressPhase phase);
