#include "session/run_notice.h"

void run_notice(Snapshot *snapshot, const Run *run, bool headless)
{
    if (run->flags & FLAG_TIMED_OUT && !headless)
        snapshot_notify(snapshot, "Run %d was ended by --timeout", run->number);
    else if (run->flags & FLAG_FAILED && run->exit_status > 0 && !headless)
        snapshot_notify(snapshot, "Run %d failed with exit status %d: see the job's output",
                        run->number, run->exit_status);
    else if (run->flags & FLAG_OUTSIDE_CPUS)
        snapshot_notify(
            snapshot, "The job left its CPUs, so the run does not count: drop taskset, numactl or "
                      "GOMP_CPU_AFFINITY, or give mpirun --bind-to none");
    else if (run->flags & FLAG_THROTTLED)
        snapshot_notify(
            snapshot,
            "A cgroup's quota of %g CPUs held the job back: raise it, as with docker --cpus",
            run->context->cpu_quota);
    else if (run->flags & FLAG_WAITED_FOR_INPUT)
        snapshot_notify(snapshot,
                        "Run %d waited for its piped input, so it does not count: add --warmup 1, "
                        "or give the input as a file",
                        run->number);
    else if (run->flags & FLAG_DROPPED_MARKERS)
        snapshot_notify(snapshot,
                        "%.0f markers were dropped: the job has too many regions or threads",
                        run_figures(run).dropped_markers);
}
