/* The planned events, open on every online CPU. */
#pragma once

#include <sys/types.h>

#include "model/topology.h"
#include "probe/event_plan.h"

/* Whose events to count: a cgroup's, some threads' and their children's, or else everyone's. */
typedef struct {
    int cgroup_fd; /* or -1 */
    const pid_t *threads;
    int thread_count;
    bool from_exec; /* the one thread is waiting to exec the job */
} CounterTarget;

typedef struct Counters Counters;

/* The plan and the target's cgroup and threads must outlive the counters. */
Counters *counters_open(const EventPlan *plan, const Topology *topology,
                        const CounterTarget *target, Error *error);
/* After a CPU has come online. False if its events needed nothing, or cannot be opened. */
bool counters_reopen(Counters *counters, int cpu);
/* Whether the kernel refused a planned event on some CPU, so that its total would be partial. */
bool counters_refused(const Counters *counters, Counter counter);
/* The counts since the last read, with job_s and coverage_pct. `seconds` is the time since then. */
void counters_read(Counters *counters, int cpu, double seconds, Counts *counts);
void counters_close(Counters *counters);
