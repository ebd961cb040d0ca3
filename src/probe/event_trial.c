#include "probe/event_trial.h"

#include <errno.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"

enum { THIS_THREAD = 0, EVERY_THREAD = -1, ANY_CPU = -1 };

/* Counts the events as one group. False, with errno, if the kernel refuses. */
static bool run(const Pmu *pmu, const Trial *trial, int pid, int cpu, double seconds,
                GroupReading *result)
{
    int fds[GROUP_EVENTS_MAX], opened = 0, kind = pmu_kind_of(pmu, cpu < 0 ? sched_getcpu() : cpu);
    bool accepted = true;
    *result = (GroupReading){0};
    for (int i = 0; accepted && i < trial->count; i++) {
        if (!(trial->events[i].kinds >> kind & 1))
            continue;
        struct perf_event_attr attributes = pmu_attributes(pmu, &trial->events[i].code, kind);
        attributes.disabled = opened == 0; /* disabled members escape the kernel's check */
        fds[opened] = pmu_open(&attributes, pid, cpu, opened ? fds[0] : -1, 0);
        accepted = fds[opened] >= 0;
        opened += accepted;
    }
    if (accepted && opened) {
        ioctl(fds[0], PERF_EVENT_IOC_ENABLE, 0);
        for (double end = clock_seconds() + seconds; clock_seconds() < end;)
            continue;
        accepted = pmu_read(fds[0], opened, result);
    }
    int code = errno;
    while (opened > 0)
        close(fds[--opened]);
    errno = code;
    return accepted;
}

static int cpu_of_kind(const Pmu *pmu, int kind)
{
    return pmu->kind_count > 1 ? cpuset_next(&pmu->kinds[kind].cpus, -1) : sched_getcpu();
}

unsigned trial_kinds(const Pmu *pmu, const Trial *trial)
{
    GroupReading result;
    unsigned kinds = 0;
    for (int kind = 0; kind < pmu->kind_count; kind++)
        if (pmu_understands(pmu, &trial->events[0].code, kind) &&
            run(pmu, trial, THIS_THREAD, cpu_of_kind(pmu, kind), 0, &result))
            kinds |= 1U << kind;
    return kinds;
}

/* A group can open and yet never run, when the NMI watchdog holds a counter. */
static bool runs(const Pmu *pmu, const Trial *trial, int pid, int cpu)
{
    GroupReading result;
    return run(pmu, trial, pid, cpu, 0, &result) && (result.running > 0 || result.count == 0);
}

/* A thread's events run only where the thread does, so this moves there for the trial. */
static bool runs_beside_this_thread(const Pmu *pmu, const Trial *trial, int kind)
{
    CpuSet before;
    GroupReading result;
    if (sched_getaffinity(0, sizeof before, (cpu_set_t *)&before) != 0 ||
        sched_setaffinity(0, sizeof before, (const cpu_set_t *)&pmu->kinds[kind].cpus) != 0)
        return run(pmu, trial, THIS_THREAD, cpu_of_kind(pmu, kind), 0, &result);
    bool ran = runs(pmu, trial, THIS_THREAD, ANY_CPU);
    sched_setaffinity(0, sizeof before, (cpu_set_t *)&before);
    return ran;
}

bool trial_fits(const Pmu *pmu, const Trial *trial)
{
    bool fits = true;
    for (int kind = 0; fits && kind < pmu->kind_count; kind++) {
        /* POWER has more room for a thread's events than for a CPU's: it moves some to PMC5 and 6.
         */
        if (pmu->access == ACCESS_CPU_WIDE)
            fits = runs(pmu, trial, EVERY_THREAD, cpu_of_kind(pmu, kind));
        else if (pmu->kind_count > 1)
            fits = runs_beside_this_thread(pmu, trial, kind);
        else
            fits = runs(pmu, trial, THIS_THREAD, ANY_CPU);
    }
    return fits;
}

bool trial_counts(const Pmu *pmu, const Trial *trial)
{
    GroupReading result;
    uint64_t counted = 0;
    if (trial->count && run(pmu, trial, THIS_THREAD, ANY_CPU, 50e-6, &result))
        for (int i = 0; i < trial->count; i++)
            counted |= result.values[i];
    return counted;
}
