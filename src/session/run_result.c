#include "session/run_result.h"

#include <string.h>

#include "analysis/thread_use.h"
#include "base/clock.h"

void run_tally_add(RunTally *tally, const Sample *sample, const SamplerFacts *facts,
                   const Topology *topology, const CpuSet *job_cpus)
{
    RunRow *run = &tally->run;
    run->elapsed_s = sample->time_s;
    tally_add(&run->figures.total, &tally->weights, &sample->total, sample->interval_s,
              &facts->metrics);
    quality_add(&tally->quality, sample, topology, job_cpus);
    cpuset_for_each (cpu, &facts->online)
        if (!cpuset_has(job_cpus, cpu))
            tally->outside_s += fmax(0, sample->cpu[cpu].of[METRIC_JOB_S]);

    /* A run's residency counts as estimated once more than a tenth of it is. */
    if (sample->residency == RESIDENCY_ESTIMATE)
        tally->estimated_residency_s += sample->interval_s;
    run->context.residency =
        tally->estimated_residency_s > sample->time_s / 10 ? RESIDENCY_ESTIMATE : facts->residency;
}

/* Leftovers belong to the run if they worked, and ended by themselves. A daemon does not. */
static bool leftovers_count(const RunTally *tally, const JobOutcome *outcome)
{
    double before_s = outcome->at_command_end.run.figures.total.of[METRIC_JOB_S];
    double after_s = tally->run.figures.total.of[METRIC_JOB_S] - before_s;
    return !outcome->stopped_by && !outcome->has_server && !*outcome->job.terminated &&
           after_s > 0.02 + 0.01 * before_s;
}

static void add_usage(RunRow *run, const JobUsage *usage)
{
    double *total = run->figures.total.of;
    run->figures.user_s = usage->user_s;
    run->figures.sys_s = usage->sys_s;
    run->figures.peak_memory_bytes = usage->peak_memory_bytes;
    /* Without a cgroup, only the counters see a child that nobody can wait for. They do not tell
     * user from system time. */
    if (total[METRIC_JOB_S] > 0.05 + 1.5 * (run->figures.user_s + run->figures.sys_s))
        run->figures.user_s = total[METRIC_JOB_S] - run->figures.sys_s;
    /* Without perf events, these are known for the whole run at least. */
    if (isnan(total[METRIC_SWITCHES]))
        total[METRIC_SWITCHES] = usage->switches;
    if (isnan(total[METRIC_FAULTS]))
        total[METRIC_FAULTS] = usage->faults;
}

static unsigned ending_flags(const JobOutcome *outcome)
{
    unsigned flags = outcome->job.suspended ? FLAG_SUSPENDED : 0;
    if (outcome->server_died || outcome->lacks_figure)
        return flags | FLAG_FAILED | (outcome->lacks_figure ? FLAG_NO_FIGURE : 0);
    if (outcome->stopped_by == RUN_EVENT_TIMEOUT)
        return flags | FLAG_FAILED | FLAG_TIMED_OUT;
    if (outcome->stopped_by)
        return flags | FLAG_STOPPED | (outcome->stopped_by == RUN_EVENT_LIMIT ? FLAG_CUT_SHORT : 0);
    flags |= *outcome->job.terminated ? FLAG_LEFTOVERS_ENDED : 0;
    return flags | (outcome->job.exit_status ? FLAG_FAILED : 0);
}

void job_outcome_add_progress(JobOutcome *outcome, double pct)
{
    if (outcome->stopped_at || !(pct > outcome->last_progress.pct))
        return;
    outcome->last_progress = (ProgressReport){clock_seconds(), pct};
    if (!outcome->first_progress.at)
        outcome->first_progress = outcome->last_progress;
}

/* The rate is taken from the job's first report on, so that its start-up counts only once. */
static void judge_trial(RunRow *run, const JobOutcome *outcome, double began)
{
    ProgressReport from = outcome->first_progress, to = outcome->last_progress;
    if (!outcome->is_trial || !(run->flags & FLAG_CUT_SHORT) || !to.at)
        return;
    if (to.at - from.at < run->elapsed_s / 4) /* too short a stretch to show a rate */
        from = (ProgressReport){began, 0};
    double left_s = (100 - to.pct) * (to.at - from.at) / (to.pct - from.pct);
    run->context.projected_s = fmax(to.at - began + left_s, run->elapsed_s);
    run->flags = (run->flags & ~(unsigned)(FLAG_STOPPED | FLAG_CUT_SHORT)) | FLAG_TRIAL;
    run->exit_status = UNKNOWN;
}

/* A client that keeps exactly one CPU busy has a single thread, which is at its limit too. What
 * other work took of the server's CPUs was not to spare. */
static bool is_client_bound(const RunRow *run, const JobOutcome *outcome, double shared_s)
{
    double client = (outcome->job.usage.user_s + outcome->job.usage.sys_s) / run->elapsed_s;
    double server = (run->figures.user_s + run->figures.sys_s + shared_s) / run->elapsed_s;
    bool cores_full =
        run->figures.total.of[METRIC_CLIENT_PCT] > 90 && client > 0.25 * outcome->client_cpus;
    bool client_full = cores_full || (client > 0.85 && client < 1.03);
    return client_full && server < 0.9 * outcome->server_cpus && run->elapsed_s > 0.1;
}

/* Returns the tally that covers the job's work. */
static const RunTally *add_outcome(RunRow *run, const RunTally *tally, const JobOutcome *outcome,
                                   double began)
{
    double ended = outcome->stopped_by ? outcome->stopped_at : outcome->job.command_ended;
    if (leftovers_count(tally, outcome))
        ended = outcome->job.all_ended;
    else
        tally = &outcome->at_command_end;
    *run = tally->run;
    run->elapsed_s = ended - began;
    run->exit_status = outcome->job.exit_status;
    run->flags |= ending_flags(outcome);
    if (outcome->waited_for_input_s > 0.1 + 0.1 * run->elapsed_s)
        run->flags |= FLAG_WAITED_FOR_INPUT;
    judge_trial(run, outcome, began);
    add_usage(run, outcome->has_server ? &outcome->server_usage : &outcome->job.usage);
    memcpy(run->figures.job_metrics, outcome->figures, sizeof run->figures.job_metrics);
    if (outcome->has_server && is_client_bound(run, outcome, tally->quality.shared_s))
        run->flags |= FLAG_CLIENT_BOUND;
    return tally;
}

/* Flags throttling, dropped markers and work on the wrong CPUs. `whole` includes the processes that
 * the command left running, whether or not their time counts. */
static void add_warnings(RunRow *run, const RunTally *whole)
{
    run->figures.throttled_s = whole->run.figures.throttled_s;
    run->figures.dropped_markers = whole->run.figures.dropped_markers;
    if (run->figures.throttled_s > 0.005 + 0.02 * run->elapsed_s)
        run->flags |= FLAG_THROTTLED;
    if (run->figures.dropped_markers > 0)
        run->flags |= FLAG_DROPPED_MARKERS;
    if (ran_outside(whole->outside_s, whole->run.figures.total.of[METRIC_JOB_S]))
        run->flags |= FLAG_OUTSIDE_CPUS;
}

RunRow run_result(const RunTally *tally, const SamplerFacts *facts, const JobOutcome *outcome)
{
    RunRow run = tally->run;
    const RunTally *counted = outcome ? add_outcome(&run, tally, outcome, facts->began) : tally;
    add_warnings(&run, tally);
    for (int metric = 0; metric < METRIC_LIMIT; metric++)
        if (facts->spoiled[metric])
            run.figures.total.of[metric] = NAN;
    /* A tick in which the sensor failed is taken to be like the others. */
    run.figures.total.of[METRIC_JOULES] = run.figures.total.of[METRIC_WATTS] * run.elapsed_s;
    run.flags |= facts->flags | quality_flags(&counted->quality, &run, &facts->limits);
    return run;
}
