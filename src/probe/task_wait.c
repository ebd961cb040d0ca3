#include "probe/task_wait.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

/* Most mutexes, glibc's and Rust's among them, hold 2 while they have waiters. Robust ones, musl's
 * and libgomp's set the top bit. Barriers use a plain wait on the number of their round, and
 * pthread_join waits on a thread's id, shared with the kernel. */
static WaitKind futex_kind(pid_t pid, unsigned operation, uint32_t value, bool has_timeout)
{
    enum { LOCK_PI2 = 13, CONTENDED = 2 };
    unsigned command = operation & (unsigned)FUTEX_CMD_MASK;
    bool is_plain = command == FUTEX_WAIT && !has_timeout;
    if (command == FUTEX_LOCK_PI || command == LOCK_PI2)
        return WAIT_LOCK;
    if (value == CONTENDED && (is_plain || !(operation & FUTEX_CLOCK_REALTIME)))
        return WAIT_PEER;
    if (is_plain && value & FUTEX_WAITERS)
        return WAIT_LOCK;
    /* Much else waits on 0, such as the locks of Go and of parking_lot. */
    bool is_barrier = is_plain && value > CONTENDED;
    bool is_join = !(operation & FUTEX_PRIVATE_FLAG) && value > (uint32_t)pid;
    return is_barrier || is_join ? WAIT_NO_WORK : WAIT_UNCLEAR;
}

static WaitKind call_kind(pid_t pid, long number, const uint64_t *arguments)
{
    switch (number) {
    case SYS_futex:
        return futex_kind(pid, (unsigned)arguments[1], (uint32_t)arguments[2], arguments[3]);
    case SYS_flock:
    case SYS_fcntl: /* which sleeps only for a lock */
        return WAIT_LOCK;
    case SYS_io_getevents:
        return WAIT_DISK;
#ifdef SYS_pause
    case SYS_pause:
#endif
#ifdef SYS_waitpid
    case SYS_waitpid:
#endif
    case SYS_wait4:
    case SYS_waitid:
    case SYS_rt_sigsuspend:
    case SYS_rt_sigtimedwait:
        return WAIT_NO_WORK;
    default:
        return WAIT_UNCLEAR;
    }
}

/* A parent sleeps in state D until the child of its vfork has called exec. */
static bool starts_child(long number)
{
#ifdef SYS_vfork
    if (number == SYS_vfork)
        return true;
#endif
    enum { CLONE3 = 435 }; /* on every architecture, but not in older headers */
    return number == SYS_clone || number == CLONE3;
}

/* A barrier's round is 2 only once. A thread that waits there again is at a mutex. */
static void note_object(Task *task, uint64_t object)
{
    if (task->wait == WAIT_PEER && task->wait_object == object &&
        task->total.switches > task->switches_at_wait) {
        task->wait = WAIT_LOCK;
    } else {
        task->wait_object = object;
        task->switches_at_wait = task->total.switches;
    }
}

void task_wait_classify(Task *task, const char *call)
{
    char *at;
    long number = strtol(call, &at, 10);
    bool known = at != call;
    uint64_t arguments[4];
    for (int i = 0; i < 4; i++)
        arguments[i] = strtoull(at, &at, 16);
    if (task->state == 'R' || strncmp(call, "running", 7) == 0)
        task->wait = WAIT_NONE;
    else if (task->state == 'D' && !(known && starts_child(number)))
        task->wait = WAIT_DISK;
    else if (task->state != 'S')
        task->wait = WAIT_NO_WORK;
    else
        task->wait = known ? call_kind(task->pid, number, arguments) : WAIT_UNCLEAR;
    if (known && (task->wait == WAIT_UNCLEAR || task->wait == WAIT_PEER))
        note_object(task, arguments[0] << 10 ^ (uint64_t)number);
}
