/* The one place that puts a run's result together: from its samples, from what the sampler saw,
 * and from how its job ended. */
#pragma once

#include "analysis/quality.h"
#include "analysis/tally.h"
#include "control/job.h"
#include "probe/sampler.h"
#include "session/run_state.h"

/* Before the first sample, call run_clear on `run`, and leave the other fields zero. */
typedef struct {
    RunRow run; /* with its totals so far */
    TallyWeights weights;
    Quality quality;
    double estimated_residency_s;
    double outside_s; /* of the job's time, on CPUs that it was not given */
} RunTally;

typedef struct {
    double at, pct; /* on clock_seconds; 0 if the job has reported no progress */
} ProgressReport;

/* What the samples cannot tell about a job. */
typedef struct {
    JobResult job;
    RunEvent stopped_by;
    double stopped_at;         /* on clock_seconds */
    double waited_for_input_s; /* from a pipe, which later runs need not wait for */
    RunTally at_command_end;   /* later samples are of the processes that the command left */
    bool is_trial;
    ProgressReport first_progress, last_progress; /* before it was stopped */
    double figures[JOB_METRICS_LIMIT];
    bool lacks_figure;
    /* With a server, `job` is its client. */
    bool has_server, server_died;
    JobUsage server_usage;
    int server_cpus, client_cpus; /* how many */
} JobOutcome;

void run_tally_add(RunTally *tally, const Sample *sample, const SamplerFacts *facts,
                   const Topology *topology, const CpuSet *job_cpus);
/* Ignores NAN, and a figure that has not risen. */
void job_outcome_add_progress(JobOutcome *outcome, double pct);
/* `outcome` is NULL when smtmon only watched. */
RunRow run_result(const RunTally *tally, const SamplerFacts *facts, const JobOutcome *outcome);
