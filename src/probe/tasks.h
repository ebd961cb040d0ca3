/* Follows threads through /proc, without privilege. A reading costs one short read for each thread,
 * and more only for those that have run. */
#pragma once

#include "model/task.h"

typedef enum {
    TASKS_BELOW,   /* the descendants of a process, which have only just started */
    TASKS_FROM,    /* a process and its descendants */
    TASKS_MACHINE, /* all that can be seen */
} TaskScope;

typedef struct TaskProbe TaskProbe;

/* Reads nothing yet. */
TaskProbe *task_probe_open(TaskScope scope, pid_t root);
/* The list belongs to the probe, and keeps its address. */
const TaskList *task_probe_read(TaskProbe *probe);
void task_probe_close(TaskProbe *probe);
