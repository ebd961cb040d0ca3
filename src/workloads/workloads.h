/* The teaching jobs. Each prints one line on what it did. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* Fibonacci steps on two words in memory, each thread's `spacing` bytes after the one before. */
bool fibonacci_run(uint64_t steps, int threads, size_t spacing, Error *error);

/* A loop whose instructions are known. `instructions` is rounded up to whole turns. */
bool count_loop_run(uint64_t instructions, int threads, Error *error);
/* The same in one thread, on a CPU of its own, while other threads keep its siblings busy. */
bool count_loop_run_crowded(uint64_t instructions, int neighbours, Error *error);
