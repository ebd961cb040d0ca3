/* The inside of a Sampler, for the sampler_*.c files alone. */
#pragma once

#include "probe/clock_rates.h"
#include "probe/counters.h"
#include "probe/cpu_times.h"
#include "probe/process_tree.h"
#include "probe/sampler.h"
#include "probe/switches.h"
#include "probe/thermometer.h"

typedef struct {
    CpuTime last;
    double busy_carry, other_carry;     /* see busy_time_smooth */
    double raw_busy_s, busy_s, steal_s; /* in the tick; the first is not smoothed */
    double unbroken_s;                  /* since its idle time last moved */
    Counts counts;
} CpuLedger;

typedef enum {
    EVENT_UNTRIED,
    EVENT_COUNTS,
    EVENT_SILENT,  /* it has stayed at 0 while the job ran */
    EVENT_REFUSED, /* by the kernel, on some CPU */
} EventState;

struct Sampler {
    SamplerFacts facts;
    const char *root;
    Topology *topology;
    EventWishes wishes;
    EventPlan plan;
    MetricSet planned; /* the events' sources, before any check */
    EventState event_states[METRIC_LIMIT];
    bool modes_wrong; /* the residency events have contradicted the busy threads */
    Power *power;
    int power_timer; /* for reads between ticks; or -1 */
    Thermometer thermometer;
    CpuTimes times;
    CpuLedger *ledgers; /* by CPU number */

    Subject subject;
    Counters *counters; /* NULL when the job's time is estimated from `tree` */
    pid_t *threads;
    ProcessTree tree;
    double tree_cpu_s;
    Switches *switches;
    double wrong_modes_s; /* of this run, before that was found */
    ClockRates clock_rates;
    Error counter_error; /* why the counters could not be opened, or "" */
};

/* Chooses the best source of residency, and opens it in place of the last. */
void sampler_open_residency(Sampler *sampler);
