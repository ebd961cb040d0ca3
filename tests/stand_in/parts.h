/* What world.c calls in the other parts of the stand-in. */
#pragma once

#include "tests/stand_in/stand_in.h"

void files_describe_cpus(const StandInMachine *machine, const char *root);
void files_describe_devices(const StandInMachine *machine, const char *root);
void files_update(const char *root, int cpu_limit, const CpuSet *online, const double *idle_s,
                  double joules);
void files_remove(const char *root);

void perf_reset(void);
void perf_pass(double seconds);
void perf_note_switches(const CpuSet *before);
/* Whether a trial on smtmon's own thread is spinning, and so waiting for the clock. */
bool perf_trial_is_running(void);
void sensors_pass(double seconds);
