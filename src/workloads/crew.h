/* Threads that share a fixed amount of work, so that times compare at any thread count. */
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct {
    const char *region; /* each thread marks all of its work as this region */
    int threads;
    uint64_t units; /* in all */
    uint64_t chunk; /* units that a thread takes at a time */
    /* Does `units` units in thread 0, 1, 2... and returns a number to add to the sum. */
    uint64_t (*work)(void *context, int thread, uint64_t units);
    void *context;
} Crew;

/* Reports progress as it goes. The caller is thread 0. */
bool crew_run(const Crew *crew, uint64_t *sum, Error *error);
