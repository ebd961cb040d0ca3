#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "workloads/crew.h"
#include "workloads/workloads.h"

enum { PAGE = 4096, CHUNK_STEPS = 1 << 20 };

typedef struct {
    char *states;
    size_t spacing;
} Layout;

static uint64_t take_steps(void *context, int thread, uint64_t steps)
{
    const Layout *layout = context;
    /* Volatile, because the stores are the experiment: a compiler would keep both in registers. */
    volatile uint64_t *pair = (uint64_t *)(layout->states + (size_t)thread * layout->spacing);
    pair[0] = 0;
    pair[1] = 1;
    for (uint64_t step = 0; step < steps; step++) {
        uint64_t next = pair[0] + pair[1];
        pair[0] = pair[1];
        pair[1] = next;
    }
    return pair[0];
}

bool fibonacci_run(uint64_t steps, int threads, size_t spacing, Error *error)
{
    size_t size = ((size_t)threads * spacing + PAGE - 1) / PAGE * PAGE;
    Layout layout = {aligned_alloc(PAGE, size), spacing};
    if (!layout.states)
        return error_errno(error, "cannot allocate the threads' state");
    uint64_t checksum;
    bool done = crew_run(&(Crew){"fibonacci", threads, steps, CHUNK_STEPS, take_steps, &layout},
                         &checksum, error);
    free(layout.states);
    if (done)
        printf("%" PRIu64 " Fibonacci steps in %d thread%s, state %zu bytes apart, checksum "
               "%016" PRIx64 "\n",
               steps, threads, threads == 1 ? "" : "s", spacing, checksum);
    return done;
}
