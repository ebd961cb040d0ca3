/* Writes a synthetic hotplug sweep whose values a test can work out.
 * Run r, from 1, has SMT level 1, 2, 4, 1... and one region that was called r times. In tick t,
 * from 1, CPU c counts synthetic_cycles(r, t, c), and the machine takes 10 joules. */
#pragma once

#include <stdbool.h>

#define SYNTHETIC_INTERVAL_S 0.125

typedef struct {
    int cores, runs, ticks;
} SyntheticShape;

static inline int synthetic_smt(int run)
{
    return 1 << (run - 1) % 3;
}

static inline double synthetic_cycles(int run, int tick, int cpu)
{
    return 4e8 + 1e4 * tick + 100 * run + cpu;
}

bool synthetic_write(const char *path, SyntheticShape shape);
