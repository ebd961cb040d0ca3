#include "model/run.h"

#include <string.h>

#include "base/packed_numbers.h"
#include "base/text.h"
#include "model/run_columns.h"
#include "model/topology.h"

const RunFlagInfo run_flags[] = {
    {"warmup", .help = "a warm-up run", .left_out = true},
    {"failed", .help = "the job failed", .left_out = true},
    {"stopped", .help = "the job was stopped before it finished", .left_out = true},
    {"shared-cores", .help = "other work ran on the job's cores"},
    {"steal", .help = "the hypervisor took time away"},
    {"frequency-fell", .help = "the clock rate fell during the run"},
    {"impossible-count", .help = "a counter gave an impossible value, which was left out"},
    {"short-for-sensor", .help = "the run was too short for the power sensor"},
    {"multiplexed", .help = "events took turns on the counters, so counts are scaled"},
    {"cpus-changed", .help = "CPUs went offline or online during the run"},
    {"SYNTHETIC", .help = "made-up data, not a measurement"},
    {"suspended", .help = "the job was suspended for a while", .left_out = true},
    {"uncounted-time", .help = "part of the job ran where the counters could not follow it"},
    {"false-siblings",
     .help = "the processor's SMT mode contradicted the virtual machine's topology"},
    {"frozen-sensor",
     .help = "the power sensor did not follow the load, so its energy is not used"},
    {"cut-short", .help = "the job was stopped once it had lost, so its time is only a bound",
     .left_out = true},
    {"timed-out", .help = "the job was ended by --timeout", .left_out = true},
    {"outside-cpus", .help = "the job moved itself to CPUs that its setting does not have",
     .left_out = true},
    {"throttled", .help = "a CPU quota held the job back"},
    {"leftovers-ended", .help = "processes that the job left running had to be ended"},
    {"dropped-markers", .help = "markers beyond the limits on regions and threads were dropped"},
    {"waited-for-input", .help = "the job waited for piped input, which later runs had at once",
     .left_out = true},
    {"trial", .help = "the job was stopped by --trial, so its time and energy are extrapolated"},
    {"no-figure", .help = "the output lacked a figure of --metric"},
    {"client-bound", .help = "the client, and not the server, was the bottleneck"},
};

void run_clear(RunRow *run)
{
    memset(run, 0, sizeof *run); /* the padding too, since contexts are compared as bytes */
    run->exit_status = UNKNOWN;
    values_clear(&run->figures.total);
    for (int i = 0; i < JOB_METRICS_LIMIT; i++)
        run->figures.job_metrics[i] = NAN;
    for (const RunColumn *column = run_columns; column->name; column++)
        if (run_column_is_text(column))
            *(const char **)run_field(run, column) = "";
        else if (column->type == COLUMN_REAL || column->type == COLUMN_DATE)
            *(double *)run_field(run, column) = NAN;
}

RunFigures run_figures(const Run *run)
{
    RunFigures figures;
    numbers_unpack(strchr(run->other_work, '\0') + 1, &figures, sizeof figures);
    return figures;
}

RunRow run_row(const Run *run)
{
    return (RunRow){run->number,     run->exit_status, run->flags,      run->elapsed_s,
                    run->other_work, *run->context,    run_figures(run)};
}

bool run_is_result(const Run *run)
{
    for (unsigned flags = run->flags; flags; flags &= flags - 1)
        if (run_flags[__builtin_ctz(flags)].left_out)
            return false;
    return run->exit_status <= 0;
}

double run_cpu_s(const Run *run)
{
    if (run->context->projected_s > 0)
        return NAN;
    RunFigures used = run_figures(run);
    return isnan(used.user_s) ? used.total.of[METRIC_JOB_S] : used.user_s + fmax(used.sys_s, 0);
}

int run_cpu_count(const Run *run)
{
    CpuSet cpus;
    return *run->context->cpus && cpuset_parse(&cpus, run->context->cpus) ? cpuset_count(&cpus) : 0;
}

char *run_flags_format(unsigned flags, char *text, size_t size)
{
    text[0] = '\0';
    for (int i = 0; i < RUN_FLAGS; i++)
        if (flags >> i & 1)
            text_append(text, size, "%s%s", *text ? " " : "", run_flags[i].name);
    return text;
}
