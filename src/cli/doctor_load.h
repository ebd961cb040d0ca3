/* Puts a known load on known CPUs, and measures it as any job is measured. */
#pragma once

#include "session/monitor.h"

typedef struct {
    const CpuSet *cpus;  /* one thread runs on each; NULL leaves the machine idle */
    double instructions; /* in all */
    double stop_after_s; /* 0 to let it finish */
    double settle_s;     /* left out of the totals */
} Load;

typedef struct {
    Values total;
    double cpu_s; /* by rusage */
} LoadResult;

bool doctor_run_load(Monitor *monitor, const Load *load, LoadResult *result, Error *error);
