#include "compare/runtime/turn.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"

/* A waiting thread spins for this long before it sleeps, because most waits are short and waking
 * is slow. It is about the time to inflate one block of gzip. */
enum { SPIN_NS = 250000 };

void turn_wait(Turn *turn, uint32_t ticket)
{
    int64_t spin_until = 0;
    for (uint32_t now; (int32_t)((now = turn->now) - ticket) < 0;) {
        int64_t time = clock_ns(CLOCK_MONOTONIC);
        if (!spin_until)
            spin_until = time + SPIN_NS;
        if (time >= spin_until) {
            turn->sleepers++;
            syscall(SYS_futex, &turn->now, FUTEX_WAIT_PRIVATE, now, NULL, NULL, 0);
            turn->sleepers--;
        }
    }
}

void turn_pass(Turn *turn)
{
    turn->now++;
    if (turn->sleepers)
        syscall(SYS_futex, &turn->now, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}
