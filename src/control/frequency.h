/* Frequency caps, through each cpufreq policy's scaling_max_freq. */
#pragma once

#include "control/journal.h"

/* Changes nothing. */
bool frequency_check(const char *root, int cap_khz, Error *error);
/* The cap that the kernel will report after it is asked for this one: a step that the processor
 * has. Changes nothing. */
int frequency_step(const char *root, int cap_khz);
/* Caps every policy that has a CPU online, and waits until the kernel reports it. Turns boost off
 * if the cap would otherwise do nothing. */
bool frequency_cap(Journal *journal, const char *root, int cap_khz, Error *error);
/* Tries every saved setting, even after a failure. */
bool frequency_restore(const Journal *journal, Error *error);
