#include "compare/runtime/pool.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "base/cpuset.h"
#include "base/memory.h"
#include "compare/runtime/arithmetic.h"
#include "compare/runtime/turn.h"

typedef struct {
    Pool *pool;
    pthread_t thread;
    Turn start;
} Helper;

struct Pool {
    unsigned size, started;
    const Observer *observer;
    Helper *helpers; /* by worker number; the first is unused */
    Turn finished;

    Task *task; /* NULL tells the helpers to end */
    void *context;
    uint64_t count;
    _Atomic uint64_t next;

    pthread_mutex_t lock;
    uint64_t failed_task; /* the lowest, so that the message does not depend on timing */
    Error *error;
};

static void take_tasks(Pool *pool, unsigned worker)
{
    Error error;
    for (uint64_t task; (task = pool->next++) < pool->count;) {
        if (pool->task(pool->context, task, worker, &error))
            continue;
        pool->next = pool->count;
        pthread_mutex_lock(&pool->lock);
        if (task < pool->failed_task) {
            pool->failed_task = task;
            *pool->error = error;
        }
        pthread_mutex_unlock(&pool->lock);
    }
}

static void *helper_main(void *argument)
{
    Helper *helper = argument;
    Pool *pool = helper->pool;
    for (uint32_t round = 1;; round++) {
        turn_wait(&helper->start, round);
        if (!pool->task)
            return NULL;
        if (pool->observer)
            pool->observer->helper_joined();
        take_tasks(pool, (unsigned)(helper - pool->helpers));
        if (pool->observer)
            pool->observer->helper_left();
        turn_pass(&pool->finished);
    }
}

static bool start_helpers(Pool *pool, unsigned workers, Error *error)
{
    for (; pool->started < workers; pool->started++) {
        Helper *helper = &pool->helpers[pool->started];
        helper->pool = pool;
        if ((errno = pthread_create(&helper->thread, NULL, helper_main, helper)))
            return error_errno(error, "cannot start thread %u of %u", pool->started + 1, workers);
    }
    return true;
}

/* Linux often queues a new or woken thread behind the one that woke it, although another CPU is
 * idle, and takes longer to notice than a whole run lasts. So it is kept off this CPU as it wakes.
 */
static void wake_elsewhere(Helper *helper)
{
    CpuSet allowed = {0};
    int here = sched_getcpu();
    bool steered =
        (!helper->start.now || helper->start.sleepers) && here >= 0 &&
        pthread_getaffinity_np(helper->thread, sizeof allowed, (cpu_set_t *)&allowed) == 0;
    if (steered) {
        CpuSet others = allowed;
        cpuset_remove(&others, here);
        pthread_setaffinity_np(helper->thread, sizeof others, (cpu_set_t *)&others);
    }
    turn_pass(&helper->start);
    if (steered)
        pthread_setaffinity_np(helper->thread, sizeof allowed, (cpu_set_t *)&allowed);
}

Pool *pool_new(unsigned size, const Observer *observer)
{
    Pool *pool = must_calloc(1, sizeof *pool);
    pool->size = size;
    pool->started = 1;
    pool->observer = observer;
    pool->helpers = must_calloc(size, sizeof *pool->helpers);
    pthread_mutex_init(&pool->lock, NULL);
    return pool;
}

void pool_free(Pool *pool)
{
    pool->task = NULL;
    for (unsigned i = 1; i < pool->started; i++)
        turn_pass(&pool->helpers[i].start);
    for (unsigned i = 1; i < pool->started; i++)
        pthread_join(pool->helpers[i].thread, NULL);
    pthread_mutex_destroy(&pool->lock);
    free(pool->helpers);
    free(pool);
}

unsigned pool_size(const Pool *pool)
{
    return pool->size;
}

bool pool_run_on(Pool *pool, unsigned workers, uint64_t count, Task *task, void *context,
                 Error *error)
{
    workers = (unsigned)larger(1, smaller(smaller(workers, pool->size), count));
    if (!start_helpers(pool, workers, error))
        return false;
    pool->task = task;
    pool->context = context;
    pool->count = pool->failed_task = count;
    pool->next = 0;
    pool->error = error;
    uint32_t all_finished = pool->finished.now + workers - 1;
    for (unsigned i = 1; i < workers; i++)
        wake_elsewhere(&pool->helpers[i]);
    take_tasks(pool, 0);
    turn_wait(&pool->finished, all_finished);
    return pool->failed_task == count;
}

bool pool_run(Pool *pool, uint64_t count, Task *task, void *context, Error *error)
{
    return pool_run_on(pool, pool->size, count, task, context, error);
}

void pool_report(const Pool *pool, uint64_t done, uint64_t total)
{
    if (pool->observer)
        pool->observer->advanced(done, total);
}
