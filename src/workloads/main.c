#include <getopt.h>
#include <locale.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/cpuset.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/option_table.h"
#include "model/setting.h"
#include "workloads/workloads.h"

#define WORK_LIMIT 1000000000000000000LL
/* For each unit of --scale: a few seconds of one core. */
#define DEFAULT_STEPS 2000000000LL
#define DEFAULT_INSTRUCTIONS 24000000000

static const char usage[] =
    "Usage: smtmon-workload false-sharing|padded|count-loop [OPTIONS]\n"
    "Small jobs that show what SMT does. Their threads share a fixed amount of work.\n"
    "\n"
    "  false-sharing  Fibonacci threads whose state is 32 bytes apart\n"
    "  padded         the same, 4096 bytes apart\n"
    "  count-loop     a known number of instructions\n"
    "\n";

/* 0 or, for neighbours, -1 when not given. */
typedef struct {
    int threads, scale, neighbours;
    long long steps, instructions;
} WorkloadOptions;

static bool set_work(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    return number_parse(value, 1, WORK_LIMIT, field) ||
           error_set(error, "\"%s\" is not a whole number from 1 to %lld", value, WORK_LIMIT);
}

#define AT(field) .offset = offsetof(WorkloadOptions, field)

static const OptionRow rows[] = {
    {"threads", "N", "default: SMTMON_THREADS, or one for each CPU", option_int, AT(threads), 1,
     THREADS_LIMIT, .letter = 'j'},
    {"scale", "N", "multiply the default amount of work", option_int, AT(scale), 1, CPU_LIMIT},
    {"steps", "N", "false-sharing, padded: this many steps in all", set_work, AT(steps)},
    {"instructions", "N", "count-loop: this many in all, in one thread unless -j is given",
     set_work, AT(instructions)},
    {"neighbours", "N", "count-loop: count in one thread, whatever -j says, beside N busy ones",
     option_int, AT(neighbours), 0, CPU_LIMIT},
};
static const OptionRow *const threads_row = &rows[0];

static bool check_options(const char *job, const WorkloadOptions *options, Error *error)
{
    if (strcmp(job, "false-sharing") == 0 || strcmp(job, "padded") == 0)
        return (!options->instructions && options->neighbours < 0) ||
               error_set(error, "--instructions and --neighbours belong to count-loop");
    if (strcmp(job, "count-loop") != 0)
        return error_set(error, "name one job: false-sharing, padded or count-loop");
    return !options->steps || error_set(error, "--steps belongs to false-sharing and padded");
}

static bool choose_threads(WorkloadOptions *options, Error *error)
{
    if (options->threads)
        return true;
    char *asked = getenv("SMTMON_THREADS");
    CpuSet allowed;
    if (options->instructions)
        options->threads = 1;
    else if (asked)
        return option_int(&options->threads, asked, threads_row, error) ||
               error_set(error, "SMTMON_THREADS: %s", error->message);
    else if (sched_getaffinity(0, sizeof allowed, (cpu_set_t *)&allowed) == 0)
        options->threads = cpuset_count(&allowed);
    else
        return error_errno(error, "cannot count the CPUs: give -j");
    return true;
}

static bool run(const char *job, const WorkloadOptions *options, Error *error)
{
    int threads = options->threads;
    if (strcmp(job, "count-loop") != 0)
        return fibonacci_run(options->steps ? options->steps : options->scale * DEFAULT_STEPS,
                             threads, strcmp(job, "padded") == 0 ? 4096 : 32, error);
    uint64_t given = options->instructions;
    if (options->neighbours >= 0)
        return count_loop_run_crowded(given ? given : DEFAULT_INSTRUCTIONS, options->neighbours,
                                      error);
    return count_loop_run(given ? given : (uint64_t)options->scale * DEFAULT_INSTRUCTIONS, threads,
                          error);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    Error error;
    WorkloadOptions options = {.scale = 1, .neighbours = -1};
    OptionTable table = {"smtmon-workload", usage, .rows = rows, .count = COUNT_OF(rows)};
    if (!option_table_parse(&table, &options, argc, argv, &error))
        return error_print(&error, EXIT_USAGE);
    const char *job = optind == argc - 1 ? argv[optind] : "";
    if (!check_options(job, &options, &error) || !choose_threads(&options, &error))
        return error_print(&error, EXIT_USAGE);
    return run(job, &options, &error) ? EXIT_SUCCESS : error_print(&error, EXIT_FAILURE);
}
