/* Frequency caps, through each cpufreq policy's scaling_max_freq. */
#pragma once

#include "control/journal.h"

/* Changes nothing. */
bool frequency_check(const char *root, int cap_khz, Error *error);
/* Caps every policy that has a CPU online, and waits until the kernel reports it. */
bool frequency_cap(Journal *journal, const char *root, int cap_khz, Error *error);
/* Tries every saved cap, even after a failure. */
bool frequency_restore(const Journal *journal, Error *error);
