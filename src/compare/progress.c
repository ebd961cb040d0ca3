#include "compare/progress.h"

#include <pthread.h>
#include <smtmon.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/clock.h"

enum { STEPS = 1000, BAR_WIDTH = 30 };
static const double BAR_DELAY_S = 0.2, BAR_INTERVAL_S = 0.1;

static const char *const names[] = {[PHASE_READ] = "read",
                                    [PHASE_INDEX] = "index",
                                    [PHASE_SEARCH] = "search",
                                    [PHASE_WRITE] = "write"};

static ProgressPhase current;
static _Atomic unsigned steps_done;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool bar_wanted, bar_drawn;
static double next_draw;

static void begin_region(void)
{
    if (current != PHASE_NONE)
        smtmon_region_begin(names[current]);
}

static void end_region(void)
{
    if (current != PHASE_NONE)
        smtmon_region_end(names[current]);
}

static void draw_bar(unsigned steps)
{
    if (!bar_wanted || clock_seconds() < next_draw)
        return;
    next_draw = clock_seconds() + BAR_INTERVAL_S;
    bar_drawn = true;
    fprintf(stderr, "\r%-6s [%-*.*s] %3u%%", names[current], BAR_WIDTH,
            (int)(steps * BAR_WIDTH / STEPS), "##############################",
            steps * 100 / STEPS);
}

static void advance(uint64_t done, uint64_t total)
{
    unsigned steps = done < total ? (unsigned)((double)done / (double)total * STEPS) : STEPS;
    if (current == PHASE_NONE || !total || steps <= steps_done || pthread_mutex_trylock(&lock) != 0)
        return;
    if (steps > steps_done) {
        steps_done = steps;
        /* smtmon shows one progress figure for a job, so report the longest phase only. */
        if (current == PHASE_SEARCH)
            smtmon_progress(steps, STEPS);
        draw_bar(steps);
    }
    pthread_mutex_unlock(&lock);
}

const Observer progress_observer = {begin_region, end_region, advance};

void progress_show_bar(bool wanted)
{
    bar_wanted = wanted;
    next_draw = clock_seconds() + BAR_DELAY_S;
}

void progress_enter(ProgressPhase phase)
{
    end_region();
    if (current == PHASE_SEARCH && phase == PHASE_WRITE)
        smtmon_progress(STEPS, STEPS);
    if (bar_drawn)
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + 14, "");
    bar_drawn = false;
    current = phase;
    steps_done = 0;
    begin_region();
    if (phase != PHASE_NONE)
        draw_bar(0);
}
