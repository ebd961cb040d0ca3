#pragma once

#include <stdint.h>
#include <time.h>

static inline int64_t clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* Monotonic. */
static inline double clock_seconds(void)
{
    return (double)clock_ns(CLOCK_MONOTONIC) * 1e-9;
}

/* The CPU time of this process. */
static inline double clock_cpu_seconds(void)
{
    return (double)clock_ns(CLOCK_PROCESS_CPUTIME_ID) * 1e-9;
}
