/* Keeps the snapshot and the recording up with the sampler. Running jobs and watching share it. */
#pragma once

#include <sys/resource.h>
#include <sys/utsname.h>

#include "analysis/quality.h"
#include "analysis/tally.h"
#include "model/snapshot.h"
#include "probe/sampler.h"
#include "session/options.h"

typedef struct {
    const Options *options;
    Topology topology;
    Sampler *sampler;
    const SamplerFacts *facts; /* the sampler's */
    Snapshot *snapshot;
    struct rlimit open_files; /* as smtmon found it */
    double deadline;          /* of the next tick */
    double idle_watts;
    int last_run;

    Recorder *recorder;
    char record_name[64];
    time_t record_second;
    bool record_failed; /* on the screen, where that does not end the session */

    Values *run_cpu;
    TallyWeights *run_cpu_weights, run_weights;
    Quality quality;
    double own_cpu_at_start, own_cpu_at_mark, time_at_mark;
    double estimated_residency_s;

    struct utsname system;
    char missing[400];
    char *cpu_list;
} Monitor;

bool monitor_open(Monitor *monitor, const Options *options, Mode mode, Error *error);
/* Opens options->record_path, if there is one. */
bool monitor_open_recording(Monitor *monitor, Error *error);
void monitor_toggle_recording(Monitor *monitor);
/* Samples the machine alone, which is not recorded. */
bool monitor_idle(Monitor *monitor, Error *error);
/* Begins a run, on snapshot->job_cpus. `command` must last as long as snapshot->run. */
bool monitor_begin(Monitor *monitor, const Subject *subject, const Setting *setting,
                   const char *command, Error *error);
/* See sampler_take for job_cpu_s. */
bool monitor_tick(Monitor *monitor, double progress_pct, double job_cpu_s, Error *error);
/* Completes snapshot->run, lists it and records it. */
bool monitor_finish(Monitor *monitor, Error *error);
bool monitor_close(Monitor *monitor, Error *error);
