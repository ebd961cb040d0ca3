/* The inside of a Sampler, for the sampler_*.c files alone. */
#pragma once

#include "probe/clock_rates.h"
#include "probe/counters.h"
#include "probe/cpu_times.h"
#include "probe/process_tree.h"
#include "probe/sampler.h"
#include "probe/switches.h"

typedef struct {
    CpuTime last;
    double busy_owed, other_owed;
    double unidle_s, busy_s, steal_s; /* in the tick */
    Counts counts;
} CpuLedger;

struct Sampler {
    SamplerFacts facts;
    const char *root;
    Topology *topology;
    EventPlan plan;
    Power *power;
    CpuTimes times;
    CpuLedger *ledgers; /* by CPU number */

    Subject subject;
    Counters *counters; /* NULL when the job's time is estimated from `tree` */
    pid_t *threads;
    ProcessTree tree;
    double tree_cpu_s;
    Switches *switches;
    ClockRates clock_rates;
    Error trouble; /* why the counters could not be opened, or "" */
};
