/* Reads every probe once a tick, and turns the readings into a Sample. */
#pragma once

#include <sys/types.h>

#include "analysis/mode_check.h"
#include "analysis/quality.h"
#include "model/sample.h"
#include "probe/event_plan.h"
#include "probe/power.h"

typedef enum { SUBJECT_NONE, SUBJECT_JOB, SUBJECT_PROCESS, SUBJECT_MACHINE } SubjectKind;

/* Whose work counts as the job's. */
typedef struct {
    SubjectKind kind;
    pid_t pid;                 /* a job's is waiting to exec */
    pid_t tree_root;           /* the process above all of it */
    int cgroup_fd;             /* a job's, or -1 */
    const CpuSet *cpus;        /* that it may use */
    const CpuSet *client_cpus; /* a server's client's, whose work is not other work; or NULL */
} Subject;

typedef struct Sampler Sampler;

/* What the sampler knows of the current run, beyond its samples. */
typedef struct {
    MetricSet metrics;          /* where each value comes from */
    ResidencySource residency;  /* the method in use */
    unsigned flags;             /* the run flags that only the sampler can see */
    bool spoiled[METRIC_LIMIT]; /* the metric failed a check, so the run's total is unknown */
    MeasurementLimits limits;
    ModeCheck mode_check; /* over all runs so far */
    double began, last;   /* clock_seconds() at time zero, and at the last sample */
    CpuSet online;
    bool can_count_cgroups; /* so a job should get a cgroup of its own */
} SamplerFacts;

/* Reads /proc and /sys under `root`, which is "" for this machine and must outlast the sampler.
 * Refreshes `topology` when CPUs come and go. NULL on failure. */
Sampler *sampler_open(const char *root, Topology *topology, const EventWishes *events,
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
/* Accepts NULL. */
void sampler_close(Sampler *sampler);

/* These stay at one address, and up to date, until the sampler is closed. */
const SamplerFacts *sampler_facts(const Sampler *sampler);
const EventPlan *sampler_plan(const Sampler *sampler);
const Power *sampler_power(const Sampler *sampler);
/* One line: what cannot be measured, why, and how to get it. */
char *sampler_missing(const Sampler *sampler, char *text, size_t size);
