/* Threads, as the Tasks view shows them and as a run's time is accounted for. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* What a thread is waiting for, as far as its state and its system call tell. */
typedef enum {
    WAIT_NONE,    /* it is running, or wants to */
    WAIT_LOCK,    /* a mutex or a file lock */
    WAIT_PEER,    /* probably a mutex, but seen only once, so it may be a barrier */
    WAIT_DISK,    /* a disk, or something else inside the kernel */
    WAIT_NO_WORK, /* a barrier, the end of another task, or a signal */
    WAIT_UNCLEAR, /* a condition, semaphore, pipe, socket or timer, which can serve as either */
} WaitKind;

typedef struct {
    double cpu_s;
    double waiting_s; /* for a CPU; NAN if the kernel does not count it */
    double switches;  /* NAN likewise */
} TaskTimes;

/* Running, or waiting for a CPU. */
static inline double task_busy_s(TaskTimes times)
{
    return times.cpu_s + (isnan(times.waiting_s) ? 0 : times.waiting_s);
}

typedef struct {
    pid_t pid, tid;
    pid_t parent; /* of the process */
    char name[16];
    char state; /* R, S, D, T or Z, as in ps */
    bool in_kernel;
    bool is_new;         /* since the reading before, so that `recent` is its whole life */
    int cpu;             /* where it last ran */
    int depth;           /* one more than that of its main thread, or of the parent's threads */
    double memory_bytes; /* resident, of the whole process */
    TaskTimes total, recent;
    WaitKind wait;
    uint64_t wait_object;    /* the same for threads that wait for the same thing; 0 if unknown */
    double switches_at_wait; /* when it was last seen waiting for that */
} Task;

typedef struct {
    Task *items; /* by pid, then tid */
    size_t count;
    double interval_s; /* that `recent` covers; NAN in a first reading of older tasks */
    unsigned reading;  /* a number that no other reading of any list has; never 0 */
} TaskList;

static inline int task_order(const void *left, const void *right)
{
    const Task *a = left, *b = right;
    return a->pid != b->pid ? a->pid - b->pid : a->tid - b->tid;
}

/* The end of the stretch of threads that share a process with items[first]. */
static inline size_t task_process_end(const TaskList *list, size_t first)
{
    size_t end = first + 1;
    while (end < list->count && list->items[end].pid == list->items[first].pid)
        end++;
    return end;
}

/* It is the first of that stretch, unless ids have wrapped around. */
static inline const Task *task_main_thread(const TaskList *list, size_t first, size_t end)
{
    while (first + 1 < end && list->items[first].tid != list->items[first].pid)
        first++;
    return &list->items[first];
}
