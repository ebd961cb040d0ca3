#include "workloads/crew.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "smtmon.h"

typedef struct {
    const Crew *crew;
    _Atomic uint64_t taken, done, sum;
} Shared;

typedef struct {
    Shared *shared;
    int number;
    pthread_t handle;
} Member;

static void *work(void *argument)
{
    const Member *member = argument;
    Shared *shared = member->shared;
    const Crew *crew = shared->crew;
    uint64_t sum = 0;
    smtmon_region_begin(crew->region);
    for (uint64_t first; (first = atomic_fetch_add(&shared->taken, crew->chunk)) < crew->units;) {
        uint64_t units = crew->units - first < crew->chunk ? crew->units - first : crew->chunk;
        sum += crew->work(crew->context, member->number, units);
        smtmon_progress(atomic_fetch_add(&shared->done, units) + units, crew->units);
    }
    smtmon_region_end(crew->region);
    shared->sum += sum;
    return NULL;
}

bool crew_run(const Crew *crew, uint64_t *sum, Error *error)
{
    Shared shared = {.crew = crew};
    Member *members = must_calloc((size_t)crew->threads, sizeof *members);
    int started = 1, failure = 0;
    for (; started < crew->threads; started++) {
        members[started] = (Member){.shared = &shared, .number = started};
        failure = pthread_create(&members[started].handle, NULL, work, &members[started]);
        if (failure) {
            shared.taken = crew->units;
            break;
        }
    }
    work(&(Member){.shared = &shared});
    for (int i = 1; i < started; i++)
        pthread_join(members[i].handle, NULL);
    free(members);
    smtmon_progress(shared.done, crew->units);
    *sum = shared.sum;
    errno = failure;
    return !failure || error_errno(error, "cannot start thread %d", started + 1);
}
