#include "analysis/thread_use.h"

#include <math.h>

static const double noticeable_s = 0.01;

/* A thread counts with a fifth of the busiest one's time, which leaves helpers out. One that has
 * only just begun, as a compiler under make, counts if it wants a CPU. */
static int count_busy(const TaskList *tasks)
{
    const Task *end = tasks->items + tasks->count;
    double most_s = 0;
    for (const Task *task = tasks->items; task < end; task++)
        most_s = fmax(most_s, task_busy_s(task->recent));
    int busy = 0, runnable = 0;
    for (const Task *task = tasks->items; task < end; task++) {
        busy +=
            most_s >= noticeable_s && task_busy_s(task->recent) >= most_s / 5 && task->state != 'Z';
        runnable += task->is_new && task->state == 'R';
    }
    return busy > runnable ? busy : runnable;
}

void thread_use_add(ThreadUse *use, const TaskList *tasks, const CpuSet *given)
{
    if (!tasks->count)
        return;
    int threads = count_busy(tasks);
    int band = (int)fmin(4 * log2(threads + 1), THREAD_USE_BANDS - 1);
    if (threads > use->bands[band].most_threads)
        use->bands[band].most_threads = threads;
    for (const Task *task = tasks->items; task < tasks->items + tasks->count; task++) {
        use->bands[band].busy_s += task_busy_s(task->recent);
        use->busy_s += task_busy_s(task->recent);
        use->cpu_s += task->recent.cpu_s;
        if (task->cpu >= 0 && task->cpu < CPU_LIMIT && !cpuset_has(given, task->cpu))
            use->outside_s += task->recent.cpu_s;
    }
}

bool ran_outside(double outside_s, double cpu_s)
{
    return outside_s > noticeable_s + 0.02 * cpu_s;
}

/* The most that shared a tenth of the work, so that a burst at the start does not decide it. */
static double busy_threads(const ThreadUse *use)
{
    double above_s = 0;
    for (int band = THREAD_USE_BANDS - 1; band > 0; band--) {
        above_s += use->bands[band].busy_s;
        if (above_s > use->busy_s / 10)
            return use->bands[band].most_threads;
    }
    return NAN;
}

void thread_use_note(const ThreadUse *use, RunRow *run)
{
    run->figures.busy_threads = busy_threads(use);
    if (ran_outside(use->outside_s, use->cpu_s))
        run->flags |= FLAG_OUTSIDE_CPUS;
}
