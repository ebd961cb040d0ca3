/* Each CPU's idle and stolen time, from /proc/stat, which also tells which CPUs are online. */
#pragma once

#include "base/cpuset.h"
#include "base/error.h"

typedef struct {
    double idle_s, steal_s; /* since boot, in steps of CpuTimes.step_s */
} CpuTime;

typedef struct {
    CpuTime *cpu; /* by CPU number */
    CpuSet online;
    double step_s;
    int cpu_limit, fd;
    char *text;
    size_t text_size;
} CpuTimes;

bool cpu_times_open(CpuTimes *times, const char *root, int cpu_limit, Error *error);
bool cpu_times_read(CpuTimes *times, Error *error);
void cpu_times_close(CpuTimes *times);
