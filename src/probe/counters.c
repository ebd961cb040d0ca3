#include "probe/counters.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "analysis/scaling.h"
#include "base/memory.h"

enum { READ_TRIES = 100 };

typedef struct {
    int fd;
    Counter counter;
    uint64_t last;
} Member;

typedef struct {
    Member *members; /* the leader first */
    int count;
    uint64_t enabled, running;
    Scaling scaling;
} Group;

struct Counters {
    const EventPlan *plan;
    CounterTarget target;
    int cpu_limit;
    int sets;        /* of groups on each CPU: one for each thread */
    int group_count; /* in a set */
    Group *groups;
    bool refused[COUNTER_LIMIT];
};

static bool follows_threads(const Counters *counters)
{
    return counters->target.thread_count > 0;
}

static Group *group_at(const Counters *counters, int cpu, int set, int group)
{
    return &counters->groups[((size_t)cpu * counters->sets + set) * counters->group_count + group];
}

static int open_event(const Counters *counters, const PlannedEvent *event, int cpu, int set,
                      int leader)
{
    const Pmu *pmu = &counters->plan->pmu;
    const CounterTarget *target = &counters->target;
    struct perf_event_attr attributes = pmu_attributes(pmu, &event->code, pmu_kind_of(pmu, cpu));
    attributes.disabled = leader < 0;
    if (follows_threads(counters)) {
        attributes.inherit = true;
        attributes.enable_on_exec = target->from_exec && leader < 0;
        return pmu_open(&attributes, target->threads[set], cpu, leader, 0);
    }
    return pmu_open(&attributes, target->cgroup_fd, cpu, leader,
                    target->cgroup_fd >= 0 ? PERF_FLAG_PID_CGROUP : 0);
}

/* After a failed open: whether the other events can go on without this one. */
static bool can_do_without(Counters *counters, const PlannedEvent *event)
{
    bool refused = event->group != SOFTWARE_GROUP && (errno == ENOENT || errno == EINVAL);
    counters->refused[event->counter] |= refused;
    return refused || errno == ESRCH || errno == ENODEV; /* the thread or the CPU has gone */
}

static bool open_group(Counters *counters, int cpu, int set, int index)
{
    const EventPlan *plan = counters->plan;
    Group *group = group_at(counters, cpu, set, index);
    group->members = must_calloc((size_t)plan->event_count, sizeof(Member));
    /* Backwards, so that a hardware event leads when there is one. */
    for (int planned = plan->group_count - 1; planned >= 0; planned--) {
        for (int i = 0; i < plan->event_count; i++) {
            const PlannedEvent *event = &plan->events[i];
            if (event->group != planned || (counters->group_count > 1 && planned != index) ||
                !(event->kinds >> pmu_kind_of(&plan->pmu, cpu) & 1))
                continue;
            int fd = open_event(counters, event, cpu, set, group->count ? group->members->fd : -1);
            if (fd >= 0)
                group->members[group->count++] = (Member){.fd = fd, .counter = event->counter};
            else if (!can_do_without(counters, event))
                return false;
        }
    }
    if (group->count && !counters->target.from_exec)
        ioctl(group->members->fd, PERF_EVENT_IOC_ENABLE, 0);
    return true;
}

static bool open_cpu(Counters *counters, int cpu)
{
    for (int set = 0; set < counters->sets; set++)
        for (int index = 0; index < counters->group_count; index++)
            if (!open_group(counters, cpu, set, index))
                return false;
    return true;
}

static void close_cpu(Counters *counters, int cpu)
{
    for (Group *group = group_at(counters, cpu, 0, 0); group < group_at(counters, cpu + 1, 0, 0);
         group++) {
        while (group->count > 0)
            close(group->members[--group->count].fd);
        free(group->members);
        *group = (Group){0};
    }
}

Counters *counters_open(const EventPlan *plan, const Topology *topology,
                        const CounterTarget *target, Error *error)
{
    Counters *counters = must_calloc(1, sizeof *counters);
    *counters = (Counters){plan, *target, topology->cpu_limit, 1, plan->group_count, NULL, {false}};
    /* Threads need the software group apart, as a clock that multiplexing does not stop. A CPU's
     * own events have that in their enabled time, so one group and one read will do. */
    if (follows_threads(counters))
        counters->sets = target->thread_count;
    else if (plan->group_count == 2)
        counters->group_count = 1;
    counters->groups = must_calloc(
        (size_t)topology->cpu_limit * counters->sets * counters->group_count, sizeof(Group));
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++) {
        /* Threads' events are opened on offline CPUs too: later, they would miss the children. */
        if (!(follows_threads(counters) ? topology->cpus[cpu].present : topology->cpus[cpu].online))
            continue;
        if (open_cpu(counters, cpu))
            continue;
        if (errno == EMFILE)
            error_set(error, "the counters need %d open files; raise \"ulimit -Hn\"",
                      plan->event_count * counters->sets * topology->present_count);
        else if (errno == EACCES && follows_threads(counters))
            error_set(error, "that process needs sudo");
        else
            error_errno(error, "cannot open counters");
        counters_close(counters);
        return NULL;
    }
    return counters;
}

bool counters_reopen(Counters *counters, int cpu)
{
    /* Going offline kills a CPU's own events for good, though reads still succeed. */
    if (follows_threads(counters))
        return false;
    close_cpu(counters, cpu);
    if (open_cpu(counters, cpu))
        return true;
    close_cpu(counters, cpu);
    return false;
}

bool counters_refused(const Counters *counters, Counter counter)
{
    return counters->refused[counter];
}

static bool read_group(const Group *group, GroupReading *reading)
{
    for (int tries = 0; group->count && tries < READ_TRIES; tries++) {
        if (pmu_read(group->members->fd, group->count, reading))
            return true;
        if (errno != ECHILD) /* which lasts while a child's copy is half built or half gone */
            break;
        sched_yield();
    }
    return false;
}

static void add_group(Group *group, const GroupReading *reading, double job_ns, double seconds,
                      Counts *counts)
{
    double running_ns = (double)(reading->running - group->running);
    double factor = scaling_factor(&group->scaling, job_ns, running_ns);
    if (job_ns > 0) {
        double coverage = group->scaling.multiplexed ? fmin(100, 100 * running_ns / job_ns) : 100;
        counts->of[METRIC_COVERAGE_PCT] = fmin(counts->of[METRIC_COVERAGE_PCT], coverage);
    }
    for (int i = 0; i < group->count; i++) {
        Member *member = &group->members[i];
        double count = (double)(reading->values[i] - member->last);
        member->last = reading->values[i];
        if (member->counter == COUNTER_HELPER)
            continue;
        if (member->counter == METRIC_CYCLES)
            value_add(&counts->of[COUNTER_CYCLES_S], running_ns * 1e-9 * factor);
        if (count_is_possible(member->counter, count, fmax(seconds, running_ns * 1e-9)))
            value_add(&counts->of[member->counter], round(count * factor));
        else
            counts->impossible = true;
    }
    group->enabled = reading->enabled;
    group->running = reading->running;
}

static void read_set(Counters *counters, int cpu, int set, double seconds, Counts *counts)
{
    double job_ns = 0;
    for (int index = 0; index < counters->group_count; index++) {
        Group *group = group_at(counters, cpu, set, index);
        GroupReading reading;
        if (!read_group(group, &reading)) {
            if (index == SOFTWARE_GROUP)
                return; /* the next read has these counts too */
            continue;
        }
        /* A thread's event is enabled while the thread is on other CPUs too, so never use that. */
        if (!follows_threads(counters))
            job_ns = (double)(reading.enabled - group->enabled);
        else if (index == SOFTWARE_GROUP)
            job_ns = (double)(reading.running - group->running);
        if (index == SOFTWARE_GROUP)
            value_add(&counts->of[METRIC_JOB_S], job_ns * 1e-9);
        add_group(group, &reading, job_ns, seconds, counts);
    }
}

void counters_read(Counters *counters, int cpu, double seconds, Counts *counts)
{
    counts_clear(counts);
    for (int set = 0; set < counters->sets; set++)
        read_set(counters, cpu, set, seconds, counts);
}

void counters_close(Counters *counters)
{
    if (!counters)
        return;
    for (int cpu = 0; cpu < counters->cpu_limit; cpu++)
        close_cpu(counters, cpu);
    free(counters->groups);
    free(counters);
}
