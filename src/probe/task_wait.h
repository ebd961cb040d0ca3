/* Tells what a sleeping thread waits for from the system call that it is in. */
#pragma once

#include "model/task.h"

/* Sets `wait` and `wait_object`. `call` is the text of /proc/PID/task/TID/syscall, or "". */
void task_wait_classify(Task *task, const char *call);
