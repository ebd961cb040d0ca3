#include "cli/live_options.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "cli/value_lists.h"
#include "session/workload.h"

enum { DEFAULT_INTERVAL_MS = 250, SHORTEST_INTERVAL_MS = 10, LONGEST_INTERVAL_MS = 3600 * 1000 };

static const char usage[] =
    "Usage: smtmon [OPTIONS] [-- COMMAND...]   run a job and show it live\n"
    "       smtmon --record FILE.csv [OPTIONS] [-- COMMAND...]   the same, headless\n"
    "       smtmon watch [-p PID]     the whole machine, or a running process\n"
    "       smtmon demo               an unattended loop for a console\n"
    "       smtmon replay [FILE.csv]  play a recording\n"
    "       smtmon report FILE.csv... [--plots DIR]   statistics, verdict and charts\n"
    "       smtmon dotplot RESULT -o FILE.jpg         draw a result of cmp_mp\n"
    "       smtmon doctor             what this machine can measure, and why not\n"
    "       smtmon topology           hardware threads and cores, as CSV\n"
    "       smtmon restore            undo what a killed smtmon left changed\n"
    "Finds the SMT level and thread count at which a job is fastest and uses least\n"
    "energy. Without COMMAND, the job is a comparison of two bundled genomes.\n"
    "\n"
    "Settings; a LIST is 1,2,4 or 1-32, and lists multiply into a sweep:\n"
    "  --smt LIST         threads per core (default: as the machine is)\n"
    "  --smt-method affinity|hotplug\n"
    "                     confine only the job (default), or change the whole machine\n"
    "  --threads LIST     replaces {threads} in COMMAND, and sets SMTMON_THREADS and\n"
    "                     OMP_NUM_THREADS (default: one per hardware thread in use)\n"
    "  --pin LIST         none (default), spread over cores, or compact\n"
    "  --max-freq LIST    frequency caps, such as 3.05GHz,none\n"
    "  --repeat N         runs of each setting (default 1)\n"
    "  --warmup N         runs of each setting before those, left out of the results\n"
    "  --job NAME         compare (default), compare-byte, false-sharing, padded or\n"
    "                     count-loop; words after -- are then its arguments\n"
    "  --as-root          under sudo, keep the job and the recording root's\n"
    "\n"
    "Measuring:\n"
    "  --interval MS      sampling period, from 10 (default 250)\n"
    "  -e EVENT,...       more events, by libpfm4 or perf name\n"
    "  --region-counters  give marked regions counters, even if others must take turns\n"
    "  --power SENSOR     another power sensor; smtmon doctor lists them\n"
    "  --record FILE.csv  also writes FILE.runs.csv; - streams the samples\n"
    "  --force, --resume  replace, or continue, an existing recording\n"
    "  -h, --help; --version\n";

/* Options with a capital letter apply only where there is a job. */
static const struct option known[] = {
    {"smt", required_argument, NULL, 'S'},       {"smt-method", required_argument, NULL, 'M'},
    {"threads", required_argument, NULL, 'T'},   {"pin", required_argument, NULL, 'P'},
    {"max-freq", required_argument, NULL, 'F'},  {"repeat", required_argument, NULL, 'R'},
    {"warmup", required_argument, NULL, 'W'},    {"job", required_argument, NULL, 'J'},
    {"region-counters", no_argument, NULL, 'C'}, {"resume", no_argument, NULL, 'U'},
    {"as-root", no_argument, NULL, 'a'},         {"interval", required_argument, NULL, 'i'},
    {"event", required_argument, NULL, 'e'},     {"power", required_argument, NULL, 'w'},
    {"record", required_argument, NULL, 'r'},    {"force", no_argument, NULL, 'f'},
    {"pid", required_argument, NULL, 'p'},       {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},         {0},
};

static bool parse_int(const char *text, int low, int high, int *value, Error *error)
{
    long long number;
    if (!number_parse(text, low, high, &number))
        return error_set(error, "\"%s\" is not a whole number from %d to %d", text, low, high);
    *value = (int)number;
    return true;
}

static bool add_events(EventWishes *events, char *names, Error *error)
{
    for (const char *name; (name = strsep(&names, ","));) {
        bool repeated = false;
        for (int i = 0; i < events->extra_count; i++)
            repeated |= strcmp(events->extra_names[i], name) == 0;
        if (!*name)
            return error_set(error, "an event's name is empty");
        if (events->extra_count == COUNT_OF(events->extra_names))
            return error_set(error, "the limit is %d events", events->extra_count);
        if (!repeated)
            events->extra_names[events->extra_count++] = name;
    }
    return true;
}

static bool set_option(Options *options, int option, char *value, Error *error)
{
    int number = 0;
    bool ok = true;
    switch (option) {
    case 'S':
        return list_parse(&options->smt, value, smt_item, error);
    case 'T':
        return list_parse(&options->threads, value, threads_item, error);
    case 'P':
        return list_parse(&options->pin, value, pin_item, error);
    case 'F':
        return list_parse(&options->max_freq_khz, value, frequency_item, error);
    case 'M':
        ok = choice_parse(value, smt_method_names, SMT_METHODS, &number, error);
        options->method = (SmtMethod)number;
        options->method_given = true;
        return ok;
    case 'R':
        return parse_int(value, 1, RUNS_LIMIT, &options->repeat, error);
    case 'W':
        return parse_int(value, 0, RUNS_LIMIT, &options->warmup, error);
    case 'J':
        options->job_name = value;
        return bundled_job_find(value, error);
    case 'C':
        return options->events.region_counters = true;
    case 'a':
        options->user.known = false;
        return true;
    case 'i':
        ok = parse_int(value, SHORTEST_INTERVAL_MS, LONGEST_INTERVAL_MS, &number, error);
        options->interval_s = number * 1e-3;
        return ok;
    case 'e':
        return add_events(&options->events, value, error);
    case 'w':
        return (options->power_sensor = value);
    case 'r':
        options->record_path = value;
        return *value || error_set(error, "the file's name is empty");
    case 'p':
        return parse_int(value, 1, INT_MAX, &options->watched, error);
    case 'f':
    case 'U':
        number = option == 'f' ? EXISTING_REPLACE : EXISTING_RESUME;
        ok = options->existing == EXISTING_REFUSE || (int)options->existing == number;
        options->existing = (ExistingPolicy)number;
        return ok || error_set(error, "give --force or --resume, not both");
    default:
        fputs(option == 'h' ? usage : PACKAGE_STRING "\n", stdout);
        exit(EXIT_SUCCESS);
    }
}

static bool check_together(const Options *options, Mode mode, Error *error)
{
    if (options->existing != EXISTING_REFUSE && !options->record_path)
        return error_set(error, "--force and --resume go with --record");
    if (options->existing == EXISTING_RESUME && strcmp(options->record_path, "-") == 0)
        return error_set(error, "--resume needs a file");
    if (mode == MODE_DEMO && options->record_path)
        return error_set(error, "the demo needs a screen, and --record has none");
    if (mode == MODE_WATCH && options->arguments[0])
        return error_set(error,
                         "smtmon watch runs no command: give -p PID, or leave out \"watch\"");
    return true;
}

bool live_options_parse(Options *options, Mode mode, int argc, char **argv, Error *error)
{
    *options =
        (Options){.repeat = 1, .interval_s = DEFAULT_INTERVAL_MS * 1e-3, .user = invoker_find()};
    IntList *lists[] = {&options->smt, &options->threads, &options->pin, &options->max_freq_khz};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = (IntList){must_calloc(1, sizeof(int)), 1};
    for (int option; (option = getopt_long(argc, argv, "+e:p:h", known, NULL)) != -1;) {
        const struct option *entry = known;
        while (entry->name && entry->val != option)
            entry++;
        if (!entry->name)
            return error_set(error, "see smtmon --help");
        if (mode == MODE_WATCH ? option <= 'Z' : option == 'p')
            return error_set(error, "--%s %s smtmon watch", entry->name,
                             option == 'p' ? "goes with" : "does not go with");
        if (!set_option(options, option, optarg, error))
            return error_set(error, "--%s: %s", entry->name, error->message);
    }
    options->arguments = argv + optind;
    /* Otherwise a mistyped subcommand would be run as a job. */
    if (optind < argc && strcmp(argv[optind - 1], "--") != 0 && mode != MODE_WATCH)
        return error_set(error, "\"%s\" is no subcommand; to run it as the job, put -- before it",
                         argv[optind]);
    return check_together(options, mode, error);
}

void live_options_free(Options *options)
{
    free(options->smt.items);
    free(options->threads.items);
    free(options->pin.items);
    free(options->max_freq_khz.items);
}
