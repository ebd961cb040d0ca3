/* Takes the samples, adds them up into runs, and passes both to the recording and the snapshot.
 * Running jobs and watching share it. */
#pragma once

#include <sys/resource.h>
#include <sys/utsname.h>

#include "probe/quota.h"
#include "session/live_recording.h"
#include "session/run_result.h"
#include "session/task_watch.h"

typedef struct {
    const Options *options;
    bool headless;
    Topology topology;
    Sampler *sampler;
    const SamplerFacts *facts; /* the sampler's */
    Snapshot *snapshot;        /* written here, and read only by front ends */
    TaskWatch *tasks;
    LiveRecording recording;
    struct rlimit open_files; /* as smtmon found it */
    double next_tick;         /* on clock_seconds */
    Sample sample;

    bool in_run;
    RunTally tally;  /* of the run in progress, or of the time since the last one */
    CpuSet job_cpus; /* set before monitor_begin */
    RegionTable regions;
    Quota quota;
    double throttled_before_s; /* when the run began */
    Values *run_cpu;           /* by CPU number; only the screen needs them */
    TallyWeights *run_cpu_weights;

    RunList runs; /* finished */
    int last_run; /* the highest number so far */
    double idle_watts;
    double own_cpu_at_start, own_cpu_at_mark, time_at_mark;
    struct utsname system;
    char missing[400];
    char *cpu_list;
    char *prepare, *cleanup;    /* without secrets */
    char *client, *client_cpus; /* NULL without a client */
} Monitor;

bool monitor_open(Monitor *monitor, const Options *options, Mode mode, bool headless, Error *error);
/* Opens options->record_path, if there is one. */
bool monitor_open_recording(Monitor *monitor, Error *error);
/* For the runs' rows. Call it once. */
void monitor_note_client(Monitor *monitor, const CpuSet *cpus);
/* Samples the machine alone, which is not recorded. */
bool monitor_idle(Monitor *monitor, Error *error);
/* Takes the power since monitor_idle as the machine's idle power, unless it was busy. */
void monitor_note_idle_power(Monitor *monitor);
/* Fills in what a run on `job_cpus` would record of the machine and the options. */
void monitor_describe(Monitor *monitor, RunRow *run);
/* Begins a run on `job_cpus`. `command` must last until the run is finished. */
bool monitor_begin(Monitor *monitor, const Subject *subject, const Setting *setting,
                   const char *command, unsigned flags, Error *error);
/* See sampler_take for job_cpu_s. */
bool monitor_tick(Monitor *monitor, double progress_pct, double job_cpu_s, Error *error);
/* Appends the run's result to `runs`, and records it. `outcome` is NULL without a job. */
bool monitor_finish(Monitor *monitor, const JobOutcome *outcome, Error *error);
/* Forgets a run whose job never started. */
void monitor_abandon(Monitor *monitor);
/* Call it after changing `runs`. */
void monitor_show_runs(Monitor *monitor);
bool monitor_close(Monitor *monitor, Error *error);
