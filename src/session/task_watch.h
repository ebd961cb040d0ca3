/* Decides when to read the job's tasks and the machine's, and passes on what they tell. Readings
 * are frequent only at the start of a run, and while the Tasks view is open. */
#pragma once

#include "model/snapshot.h"
#include "probe/sampler.h"

typedef struct TaskWatch TaskWatch;

TaskWatch *task_watch_open(Snapshot *snapshot, double tick_s, bool headless);
/* `threads` is the setting's. The subject's CPUs must last until the run is finished. */
void task_watch_begin(TaskWatch *watch, const Subject *subject, int threads);
/* `shared_s` is the time so far in which other work has shared the job's cores. Only while there is
 * such work are the machine's tasks read. */
void task_watch_note_sample(TaskWatch *watch, const Sample *sample, double shared_s);
/* When a reading is due before the next tick, on clock_seconds; or else INFINITY. */
double task_watch_deadline(const TaskWatch *watch);
/* Takes the readings that are due. */
void task_watch_update(TaskWatch *watch, bool view_is_open);
/* Ends the readings, and fills in what they tell of the run, unless that is NULL. */
void task_watch_finish(TaskWatch *watch, RunRow *run);
void task_watch_close(TaskWatch *watch);
