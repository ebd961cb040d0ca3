/* The threads. Each takes the next task as soon as it is free, so work balances at any count. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* POWER's cache line, and the pair of lines that x86 fetches together. */
enum { CACHE_LINE = 128 };

typedef struct Pool Pool;

/* Told what the threads do. Called from any of them. */
typedef struct {
    void (*helper_joined)(void);
    void (*helper_left)(void);
    void (*advanced)(uint64_t done, uint64_t total);
} Observer;

/* `worker` is below pool_size, and no two tasks run on one worker at the same time. */
typedef bool Task(void *context, uint64_t task, unsigned worker, Error *error);

/* Threads start when there is first work for them. `observer` may be NULL. */
Pool *pool_new(unsigned size, const Observer *observer);
void pool_free(Pool *pool);
unsigned pool_size(const Pool *pool);

/* Runs tasks 0 to count - 1, starting them in order, and stops starting them after a failure.
 * The calling thread is worker 0. */
bool pool_run(Pool *pool, uint64_t count, Task *task, void *context, Error *error);
/* The same, on the first `workers` workers only. */
bool pool_run_on(Pool *pool, unsigned workers, uint64_t count, Task *task, void *context,
                 Error *error);

void pool_report(const Pool *pool, uint64_t done, uint64_t total);
