/* One run of the job: its setting, its totals, and the machine that it ran on. */
#pragma once

#include <stddef.h>

#include "model/metric.h"
#include "model/setting.h"

enum { FORMAT_VERSION = 2, RUNS_LIMIT = 1000000, JOB_METRICS_LIMIT = 16 };

/* The command of a process that smtmon did not start is this, its pid, and its name. */
#define RUNNING_PROCESS_PREFIX "process "

typedef enum {
    FLAG_WARMUP = 1 << 0,
    FLAG_FAILED = 1 << 1,
    FLAG_STOPPED = 1 << 2,
    FLAG_SHARED_CORES = 1 << 3,
    FLAG_STEAL = 1 << 4,
    FLAG_FREQUENCY_FELL = 1 << 5,
    FLAG_IMPOSSIBLE_COUNT = 1 << 6,
    FLAG_SHORT_FOR_SENSOR = 1 << 7,
    FLAG_MULTIPLEXED = 1 << 8,
    FLAG_CPUS_CHANGED = 1 << 9,
    FLAG_SYNTHETIC = 1 << 10,
    FLAG_SUSPENDED = 1 << 11,
    FLAG_UNCOUNTED_TIME = 1 << 12,
    FLAG_FALSE_SIBLINGS = 1 << 13,
    FLAG_FROZEN_SENSOR = 1 << 14,
    FLAG_CUT_SHORT = 1 << 15,
    FLAG_TIMED_OUT = 1 << 16,
    FLAG_OUTSIDE_CPUS = 1 << 17,
    FLAG_THROTTLED = 1 << 18,
    FLAG_LEFTOVERS_ENDED = 1 << 19,
    FLAG_DROPPED_MARKERS = 1 << 20,
    FLAG_WAITED_FOR_INPUT = 1 << 21,
    FLAG_TRIAL = 1 << 22,
    FLAG_NO_FIGURE = 1 << 23,
    FLAG_CLIENT_BOUND = 1 << 24,
} RunFlag;

enum { RUN_FLAGS = 25 };

typedef struct {
    const char *name;
    const char *help;
    bool left_out; /* such a run is no result */
} RunFlagInfo;

/* Entry i describes the flag 1 << i. */
extern const RunFlagInfo run_flags[RUN_FLAGS];

typedef enum { STEP_NONE, STEP_EXPLORE, STEP_REPEAT, STEP_TRIM, STEP_CONFIRM, TUNE_STEPS } TuneStep;

/* Why smtmon tune chose a run, and how far its search had come with that run. */
typedef struct {
    TuneStep step;  /* STEP_NONE if it did not */
    int is_default; /* 1 for the setting that the user has without smtmon */
    int candidates; /* settings that it chose among */
    double tolerance_pct;
    const char *goal;
    const char *untried; /* values, as in "threads 1-7, 9" */
} SearchNote;

/* Below, a double that was not measured is NAN, an int 0, a text "". */

/* What many runs have in common. */
typedef struct {
    Setting setting;    /* as reached: threads and smt are never "the default" */
    double projected_s; /* of a trial: how long the whole job would take at its rate */
    double cpu_quota;   /* a cgroup's limit, in CPUs */
    int recording;      /* which of the files being read it came from, counted from 0 */
    Origins origins;
    ResidencySource residency;
    SearchNote search;

    int format_version;
    int cores, hardware_threads, max_smt;
    const char *command; /* with its placeholders left in */
    const char *prepare, *cleanup;
    const char *client, *client_cpus; /* of a server */
    const char *goal, *require;       /* as the options gave them: see model/goal.h */
    const char *cpus;                 /* that the job could use, as a list */
    const char *host, *cpu_model, *kernel, *version;
    const char *hypervisor; /* see Platform */
    const char *power_source, *icache_event, *dcache_event;
    const char *missing; /* what could not be measured, and why */
} RunContext;

/* What differs from run to run. It holds only doubles. */
typedef struct {
    double started; /* Unix time */
    double user_s, sys_s;
    double monitor_cpu_s;        /* smtmon's own */
    double waiting_s, blocked_s; /* estimates, summed over its threads: see doc/time.md */
    double peak_memory_bytes;
    double idle_watts;
    double busy_threads; /* the most that worked, or waited for a CPU, at once */
    double throttled_s;  /* the time that a quota cost */
    double dropped_markers;
    Values total;
    double job_metrics[JOB_METRICS_LIMIT]; /* what the job printed: see model/quantity.h */
} RunFigures;

/* A run in full: one that is being made, read or written. */
typedef struct {
    int number;
    int exit_status; /* 128 + N after signal N; UNKNOWN without a job, and for a trial */
    unsigned flags;
    double elapsed_s;
    const char *other_work; /* the processes that competed with it */
    RunContext context;
    RunFigures figures;
} RunRow;

/* A finished run, as a RunList keeps it: small, since there may be a million. */
typedef struct {
    int number, exit_status;
    unsigned flags;
    double elapsed_s;
    const RunContext *context;
    char *other_work; /* the packed figures follow the end of this text: see run_figures */
} Run;

/* Owns all that its runs point to. An empty list is all zero. */
typedef struct {
    Run *items;
    size_t count, capacity;
    void *texts;
    RunContext **contexts; /* a hash table */
    size_t context_count, context_slots;
    DimensionMask guessed_params; /* made from columns that a file did not name as params */
} RunList;

void run_clear(RunRow *run);
RunFigures run_figures(const Run *run);
RunRow run_row(const Run *run);
/* False if it failed, or has a flag that leaves it out. */
bool run_is_result(const Run *run);
/* All of the job's CPU time. NAN if it was not recorded, or the run was a trial. */
double run_cpu_s(const Run *run);
/* How many CPUs the job could use; 0 if that was not recorded. */
int run_cpu_count(const Run *run);
/* Names joined by spaces. */
char *run_flags_format(unsigned flags, char *text, size_t size);

/* Copies the row and its texts. Pointers to earlier runs do not survive this. */
Run *run_list_append(RunList *list, const RunRow *row);
/* Appends a run of another list. */
void run_list_copy(RunList *list, const Run *run);
/* The list's own copy of a context, for one of its runs to point to. */
const RunContext *run_list_share(RunList *list, const RunContext *context);
void run_list_drop_oldest(RunList *list);
/* `marked` has an entry for each run. */
void run_list_drop_marked(RunList *list, const bool *marked);
void run_list_free(RunList *list);
