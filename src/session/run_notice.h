/* What the user should hear at once about a run that has just ended. */
#pragma once

#include "model/snapshot.h"

/* `headless`: the run's own line has already said whether it failed. */
void run_notice(Snapshot *snapshot, const Run *run, bool headless);
