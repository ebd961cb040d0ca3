#include <getopt.h>
#include <locale.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/cpuset.h"
#include "base/number.h"
#include "model/setting.h"
#include "workloads/workloads.h"

#define WORK_LIMIT 1000000000000000000
/* For each unit of --scale: a few seconds of one core. */
#define DEFAULT_STEPS 2000000000
#define DEFAULT_INSTRUCTIONS 24000000000

static const char usage[] =
    "Usage: smtmon-workload false-sharing|padded|count-loop [OPTIONS]\n"
    "Small jobs that show what SMT does. Their threads share a fixed amount of work.\n"
    "\n"
    "  false-sharing  Fibonacci threads whose state is 32 bytes apart\n"
    "  padded         the same, 4096 bytes apart\n"
    "  count-loop     a known number of instructions\n"
    "\n"
    "  -j, --threads N       default: SMTMON_THREADS, or one for each CPU\n"
    "      --scale N         multiply the default amount of work\n"
    "      --steps N         false-sharing, padded: this many steps in all\n"
    "      --instructions N  count-loop: this many in all, in one thread unless -j is given\n"
    "      --neighbours N    count-loop: count in one thread, whatever -j says, beside N busy "
    "ones\n";

/* 0 or, for neighbours, -1 when not given. */
typedef struct {
    long long threads, scale, steps, instructions, neighbours;
} Options;

static bool parse_number(const char *name, const char *text, long long low, long long high,
                         long long *value, Error *error)
{
    return number_parse(text, low, high, value) ||
           error_set(error, "%s takes a whole number from %lld to %lld", name, low, high);
}

static bool parse_options(int argc, char **argv, Options *options, Error *error)
{
    static const struct option names[] = {
        {"threads", required_argument, NULL, 'j'},
        {"scale", required_argument, NULL, 'x'},
        {"steps", required_argument, NULL, 's'},
        {"instructions", required_argument, NULL, 'i'},
        {"neighbours", required_argument, NULL, 'n'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    bool valid = true;
    for (int option; valid && (option = getopt_long(argc, argv, "j:h", names, NULL)) != -1;) {
        if (option == 'j') {
            valid = parse_number("-j", optarg, 1, THREADS_LIMIT, &options->threads, error);
        } else if (option == 'x') {
            valid = parse_number("--scale", optarg, 1, CPU_LIMIT, &options->scale, error);
        } else if (option == 's') {
            valid = parse_number("--steps", optarg, 1, WORK_LIMIT, &options->steps, error);
        } else if (option == 'i') {
            valid = parse_number("--instructions", optarg, 1, WORK_LIMIT, &options->instructions,
                                 error);
        } else if (option == 'n') {
            valid = parse_number("--neighbours", optarg, 0, CPU_LIMIT, &options->neighbours, error);
        } else if (option == 'h') {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else {
            valid = error_set(error, "try --help");
        }
    }
    return valid;
}

static bool check_options(const char *job, const Options *options, Error *error)
{
    if (strcmp(job, "false-sharing") == 0 || strcmp(job, "padded") == 0)
        return (!options->instructions && options->neighbours < 0) ||
               error_set(error, "--instructions and --neighbours belong to count-loop");
    if (strcmp(job, "count-loop") != 0)
        return error_set(error, "name one job: false-sharing, padded or count-loop");
    return !options->steps || error_set(error, "--steps belongs to false-sharing and padded");
}

static bool choose_threads(Options *options, Error *error)
{
    if (options->threads)
        return true;
    const char *asked = getenv("SMTMON_THREADS");
    CpuSet allowed;
    if (options->instructions)
        options->threads = 1;
    else if (asked)
        return parse_number("SMTMON_THREADS", asked, 1, THREADS_LIMIT, &options->threads, error);
    else if (sched_getaffinity(0, sizeof allowed, (cpu_set_t *)&allowed) == 0)
        options->threads = cpuset_count(&allowed);
    else
        return error_errno(error, "cannot count the CPUs: give -j");
    return true;
}

static bool run(const char *job, const Options *options, Error *error)
{
    int threads = (int)options->threads;
    if (strcmp(job, "count-loop") != 0)
        return fibonacci_run(options->steps ? options->steps : options->scale * DEFAULT_STEPS,
                             threads, strcmp(job, "padded") == 0 ? 4096 : 32, error);
    uint64_t given = options->instructions;
    if (options->neighbours >= 0)
        return count_loop_run_crowded(given ? given : DEFAULT_INSTRUCTIONS,
                                      (int)options->neighbours, error);
    return count_loop_run(given ? given : (uint64_t)options->scale * DEFAULT_INSTRUCTIONS, threads,
                          error);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    Error error;
    Options options = {.scale = 1, .neighbours = -1};
    if (!parse_options(argc, argv, &options, &error))
        return error_print(&error, EXIT_USAGE);
    const char *job = optind == argc - 1 ? argv[optind] : "";
    if (!check_options(job, &options, &error) || !choose_threads(&options, &error))
        return error_print(&error, EXIT_USAGE);
    return run(job, &options, &error) ? EXIT_SUCCESS : error_print(&error, EXIT_FAILURE);
}
