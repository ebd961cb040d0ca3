/* Reads every probe once a tick, and turns the readings into a Sample. */
#pragma once

#include "model/sample.h"
#include "probe/clock_rates.h"
#include "probe/counters.h"
#include "probe/cpu_times.h"
#include "probe/power.h"
#include "probe/process_tree.h"
#include "probe/switches.h"

typedef enum { SUBJECT_NONE, SUBJECT_JOB, SUBJECT_PROCESS, SUBJECT_MACHINE } SubjectKind;

/* Whose work counts as the job's. */
typedef struct {
    SubjectKind kind;
    pid_t pid;          /* a job's is waiting to exec */
    pid_t tree_root;    /* the process above all of it */
    int cgroup_fd;      /* a job's, or -1 */
    const CpuSet *cpus; /* that it may use */
} Subject;

typedef struct {
    CpuTime last;
    double busy_owed, other_owed;
    double unidle_s, busy_s, steal_s; /* in the tick */
    Counts counts;
} CpuLedger;

typedef struct {
    Topology *topology;
    MetricSet metrics;
    EventPlan plan;
    Power *power;
    CpuTimes times;
    CpuSet online;
    CpuLedger *ledgers; /* by CPU number */
    double began, last;

    Subject subject;
    ResidencySource residency;
    Counters *counters; /* NULL when the job's time is estimated from `tree` */
    pid_t *threads;
    ProcessTree tree;
    double tree_cpu_s;
    Switches *switches;
    ClockRates clock_rates;
    unsigned flags;             /* of the run: what only the sampler can see */
    bool spoiled[METRIC_LIMIT]; /* a count was impossible, so the run's total is unknown */
    Error trouble;              /* why the counters could not be opened, or "" */
} Sampler;

bool sampler_open(Sampler *sampler, Topology *topology, const EventWishes *events,
                  const char *power_sensor, Error *error);
/* Opens the probes for a subject, in place of the last one. */
void sampler_attach(Sampler *sampler, const Subject *subject);
/* Time zero. */
bool sampler_start(Sampler *sampler, Error *error);
/* Fills in all but `run`, `smt` and the progress. For a job's last tick, `job_cpu_s` is its CPU
 * time in all; otherwise NAN. */
bool sampler_take(Sampler *sampler, Sample *sample, double job_cpu_s, Error *error);
/* When this is readable, call sampler_drain. It may be -1, and may change with each sample. */
int sampler_fd(const Sampler *sampler);
void sampler_drain(Sampler *sampler);
void sampler_close(Sampler *sampler);
