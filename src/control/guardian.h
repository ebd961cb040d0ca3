/* A process that waits for smtmon to die, and then undoes what smtmon changed. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

typedef bool GuardianTask(const void *context, Error *error);

/* The guardian keeps only the two `locks`, which may be -1, so that no terminal or pipe waits for
 * it. Call it from the main thread. Returns its pid, or 0. */
pid_t guardian_start(GuardianTask *undo, const void *context, const int locks[2], Error *error);
/* Once smtmon has undone the changes itself. */
void guardian_dismiss(pid_t guardian);
