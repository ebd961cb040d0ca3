/* All that a front end may know. The session writes it; front ends only read it. */
#pragma once

#include "base/error.h"
#include "model/history.h"
#include "model/job_output.h"
#include "model/region.h"
#include "model/run.h"
#include "model/sample.h"
#include "model/task.h"
#include "model/topology.h"
#include "model/tune_board.h"

struct DotGrid;

typedef enum { MODE_JOB, MODE_DEMO, MODE_WATCH, MODE_REPLAY } Mode;

typedef enum {
    PHASE_IDLE,      /* between runs: the sample is of the machine without the job */
    PHASE_PREPARING, /* switching SMT, or measuring idle power */
    PHASE_RUNNING,
} Phase;

typedef struct {
    Mode mode;
    Phase phase;
    bool synthetic;
    const Topology *topology;
    const MetricSet *metrics;
    const char *missing; /* one line: what cannot be measured, and how to get it; or "" */

    Sample sample;
    History history;
    /* In progress, with its totals so far; or else the last one; number 0 before the first. When
     * watching the whole machine there is no job, and "the job" is everything. */
    RunRow run;
    const Values *run_cpu;      /* each CPU's totals over `run`, by CPU number; NULL in a replay */
    CpuSet job_cpus;            /* that `run` may use */
    double seconds_left;        /* estimated from the job's progress; NAN without */
    RunList runs;               /* finished */
    const RunList *old_runs;    /* to compare them with; may be NULL */
    RegionTable regions;        /* of `run` */
    const TaskList *tasks;      /* of `run`, when last read; NULL before that, and in a replay */
    const char *other_work;     /* the processes that compete with the job now, or "" */
    const JobOutput *output;    /* NULL when there can be none */
    const struct DotGrid *dots; /* NULL until a bundled comparison has finished */

    Setting next;         /* with smt and threads worked out */
    const char *next_job; /* a bundled job's name, or the command */
    bool asking_method;   /* next.smt on the whole machine, or for this job only? */
    bool machine_changed; /* and to be put back */
    struct {
        int done, total; /* runs; total is 0 outside a sweep */
        double seconds_left;
    } sweep;
    const TuneBoard *tuning; /* NULL unless the sweep is a search */
    struct {
        bool paused, ended;
        double speed, position; /* position runs from 0 to 1 */
    } replay;

    const char *recording; /* the file's name, or NULL */
    double monitor_pct;    /* smtmon's own use of one CPU */
    char caption[200];     /* the demo's line on what is being shown */
    char notice[512];      /* the answer to the last command, or a failure; or "" */
} Snapshot;

/* With nothing measured yet. */
Snapshot *snapshot_create(Mode mode, const Topology *topology, const MetricSet *metrics);
void snapshot_free(Snapshot *snapshot);
void snapshot_notify(Snapshot *snapshot, const char *format, ...) PRINTF_LIKE(2);
