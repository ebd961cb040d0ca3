/* Drops the runs that were read twice, as from a backup, so that they do not pass for repeats. */
#pragma once

#include "model/run.h"

/* Keeps the first of each. `dropped` has an entry for each recording, to which it adds. */
void copies_drop(RunList *runs, size_t *dropped);
