/* Whether a job used the threads and the CPUs that it was given, from readings of its tasks. */
#pragma once

#include "base/cpuset.h"
#include "model/run.h"
#include "model/task.h"

enum { THREAD_USE_BANDS = 64 };

/* All zero before the first reading. */
typedef struct {
    /* The readings, by how many threads shared the work. A band is about a fifth wide. */
    struct {
        int most_threads;
        double busy_s;
    } bands[THREAD_USE_BANDS];
    double busy_s;
    double cpu_s, outside_s;
} ThreadUse;

void thread_use_add(ThreadUse *use, const TaskList *tasks, const CpuSet *given);
/* Fills in busy_threads, and flags a run that was seen outside its CPUs. */
void thread_use_note(const ThreadUse *use, RunRow *run);
/* Whether that is more than a runtime's brief look at each CPU would explain. */
bool ran_outside(double outside_s, double cpu_s);
