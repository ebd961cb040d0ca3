#include "compare/runtime/turn.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"

/* Most turns are shorter than the time that a sleeping thread needs to wake. */
enum { STAY_AWAKE_NS = 250000 };

void turn_wait(Turn *turn, uint32_t ticket)
{
    int64_t bedtime = 0;
    for (uint32_t now; (int32_t)((now = turn->now) - ticket) < 0;) {
        int64_t time = clock_ns(CLOCK_MONOTONIC);
        if (!bedtime)
            bedtime = time + STAY_AWAKE_NS;
        if (time >= bedtime) {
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
