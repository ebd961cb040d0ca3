/* Jobs whose limit is known. Usage: planted_job KIND threads|processes MILLISECONDS
 * SMTMON_THREADS workers share that much CPU time, which is the same on any machine. */
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

enum { ROUNDS = 20 };

static struct Shared {
    pthread_mutex_t mutex;
    pthread_barrier_t barrier;
    sem_t semaphore, go, done;
} * shared;
static int workers;
static double work_s;

static void compute(double seconds)
{
    int64_t end = clock_ns(CLOCK_THREAD_CPUTIME_ID) + (int64_t)(seconds * 1e9);
    while (clock_ns(CLOCK_THREAD_CPUTIME_ID) < end)
        for (volatile int i = 0; i < 10000; i++)
            continue;
}

/* Each of these is one round of one worker. */
static void even(int worker)
{
    (void)worker;
    compute(work_s / ROUNDS / workers);
}

static void redundant(int worker)
{
    (void)worker;
    compute(work_s / ROUNDS);
}

static void mutex(int worker)
{
    pthread_mutex_lock(&shared->mutex);
    even(worker);
    pthread_mutex_unlock(&shared->mutex);
}

static void semaphore(int worker)
{
    sem_wait(&shared->semaphore);
    even(worker);
    sem_post(&shared->semaphore);
}

static void file_lock(int worker)
{
    int fd = open("/proc/self/exe", O_RDONLY);
    flock(fd, LOCK_EX);
    even(worker);
    close(fd);
}

static void slow_device(int worker)
{
    even(worker);
    usleep((useconds_t)(1e6 * work_s / ROUNDS * (workers - 1)));
}

static void serial_at_barrier(int worker)
{
    compute(work_s / ROUNDS * ((worker == 0 ? 0.8 : 0) + 0.2 / workers));
    pthread_barrier_wait(&shared->barrier);
}

static void uneven(int worker)
{
    compute(work_s / ROUNDS * ((worker == 0 ? 0.8 : 0) + 0.2 / workers));
}

static void pool_worker(int worker)
{
    (void)worker;
    sem_wait(&shared->go);
    compute(0.2 * work_s / ROUNDS / workers);
    sem_post(&shared->done);
}

static void pool_parent(void)
{
    compute(0.8 * work_s / ROUNDS);
    for (int i = 0; i < workers; i++)
        sem_post(&shared->go);
    for (int i = 0; i < workers; i++)
        sem_wait(&shared->done);
}

/* For benchmarks of many threads: wakes ROUNDS times, and does nothing. */
static void rest(int worker)
{
    (void)worker;
    usleep((useconds_t)(1e6 * work_s / ROUNDS));
}

static const struct Kind {
    const char *name;
    void (*worker_round)(int worker);
    void (*parent_round)(void);
} kinds[] =
    {
        {"even", even, NULL},
        {"redundant", redundant, NULL},
        {"mutex", mutex, NULL},
        {"semaphore", semaphore, NULL},
        {"file-lock", file_lock, NULL},
        {"slow-device", slow_device, NULL},
        {"barrier", serial_at_barrier, NULL},
        {"uneven", uneven, NULL},
        {"pool", pool_worker, pool_parent},
        {"rest", rest, NULL},
},
  *kind;

static void *work(void *argument)
{
    int worker = *(int *)argument;
    char name[16];
    prctl(PR_SET_NAME, text_format(name, sizeof name, "worker-%d", worker));
    for (int round = 0; round < ROUNDS; round++)
        kind->worker_round(worker);
    return NULL;
}

static void share_locks(int between_processes)
{
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pthread_mutexattr_t mutex_kind;
    pthread_mutexattr_init(&mutex_kind);
    pthread_mutexattr_setpshared(&mutex_kind, between_processes);
    pthread_mutex_init(&shared->mutex, &mutex_kind);
    pthread_barrierattr_t barrier_kind;
    pthread_barrierattr_init(&barrier_kind);
    pthread_barrierattr_setpshared(&barrier_kind, between_processes);
    pthread_barrier_init(&shared->barrier, &barrier_kind, (unsigned)workers);
    sem_init(&shared->semaphore, between_processes, 1);
    sem_init(&shared->go, between_processes, 0);
    sem_init(&shared->done, between_processes, 0);
}

int main(int argc, char **argv)
{
    const char *count = getenv("SMTMON_THREADS");
    for (size_t i = 0; argc == 4 && i < COUNT_OF(kinds); i++)
        if (strcmp(argv[1], kinds[i].name) == 0)
            kind = &kinds[i];
    if (!kind || !count)
        return EXIT_USAGE;
    bool forks = strcmp(argv[2], "processes") == 0;
    workers = (int)strtol(count, NULL, 10);
    work_s = strtod(argv[3], NULL) / 1000;
    share_locks(forks);
    struct Worker {
        int number;
        pthread_t thread;
    } *all = must_calloc((size_t)workers, sizeof *all);
    for (int i = 0; i < workers; i++) {
        all[i].number = i;
        if (!forks && pthread_create(&all[i].thread, NULL, work, &all[i].number) != 0)
            abort();
        if (forks && fork() == 0)
            _exit(work(&all[i].number) != NULL);
    }
    for (int round = 0; kind->parent_round && round < ROUNDS; round++)
        kind->parent_round();
    for (int i = 0; i < workers; i++)
        forks ? wait(NULL) : pthread_join(all[i].thread, NULL);
    free(all);
    return EXIT_SUCCESS;
}
