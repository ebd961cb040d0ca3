/* For each thread of a core, the time that it was busy in each SMT mode. */
#pragma once

#include <stdint.h>

#include "model/metric.h"

enum { CORE_THREADS_MAX = 1 << (SMT_MODES - 1) };

typedef struct {
    int threads;
    unsigned busy; /* a bit for each thread */
    int64_t now_ns;
    int64_t busy_ns[CORE_THREADS_MAX][SMT_MODES];
} Overlap;

/* 0 for one active thread, 1 for two, 2 for three or four, 3 for more. */
int mode_of_active_threads(int active);

void overlap_advance(Overlap *overlap, int64_t now_ns);
void overlap_set_busy(Overlap *overlap, int thread, bool busy);
/* What a thread has gathered since the last take. */
void overlap_take(Overlap *overlap, int thread, double mode_seconds[SMT_MODES]);
