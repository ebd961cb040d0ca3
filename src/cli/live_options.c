#include "cli/live_options.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/option_table.h"
#include "base/text.h"
#include "cli/value_lists.h"
#include "control/placement.h"
#include "model/goal.h"
#include "probe/topology_probe.h"
#include "session/workload.h"

enum { DEFAULT_INTERVAL_MS = 250, SHORTEST_INTERVAL_MS = 10, LONGEST_INTERVAL_MS = 3600 * 1000 };

static const char usage[] =
    "Usage: smtmon [OPTIONS] [-- COMMAND...]   run a job and show it live\n"
    "       smtmon --record FILE.csv [OPTIONS] [-- COMMAND...]   the same, headless\n"
    "       smtmon tune [OPTIONS] [-- COMMAND...]   find the best setting in a few runs\n"
    "       smtmon watch [-p PID]     the whole machine, or a running process\n"
    "       smtmon demo               an unattended loop for a console\n"
    "       smtmon replay [FILE.csv]  play a recording\n"
    "       smtmon report FILE.csv... [--plots DIR]   statistics, verdict and charts\n"
    "       smtmon compare OLD.csv NEW.csv            what changed; a regression gate\n"
    "       smtmon dotplot RESULT -o FILE.jpg         draw a result of cmp_mp\n"
    "       smtmon doctor             what this machine can measure, and why not\n"
    "       smtmon topology           hardware threads and cores, as CSV\n"
    "       smtmon restore            undo what a killed smtmon left changed\n"
    "Finds the SMT level and thread count at which a job is fastest and uses least\n"
    "energy. Without COMMAND, the job is a comparison of two bundled genomes.\n"
    "\n"
    "Settings. A LIST is 1,2,4 or 1-32 or 8-176:8 or 1-64:x2; lists multiply:\n";

static const char watch_usage[] =
    "Usage: smtmon watch [OPTIONS]\n"
    "Shows the whole machine, or a running process, without starting a job.\n"
    "\n";

enum { SERVER_PATIENCE_S = 30 };

/* The uses of the options, for a row's scope. */
enum { WITH_JOB = 1, WITH_WATCH = 2, WITH_TUNE = 4 };

static bool set_list(void *field, char *value, const OptionRow *row, Error *error)
{
    ValueList *list = field;
    if (row->low != DIMENSION_SMT || strcmp(value, "all") != 0)
        return value_list_parse(list, row->low, value, error);
    list->count = 0; /* until the method is known: see list_every_level */
    return list->given = true;
}

static bool add_param(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    ValueList *lists = field;
    Dimension dimension;
    const char *name = strsep(&value, "=");
    if (!value || !*value)
        return error_set(error, "give a name and its values, as in size=1,2,4");
    if (strcmp(name, "threads") == 0 || strcmp(name, "run") == 0)
        return error_set(error, "{%s} is smtmon's own placeholder: choose another name", name);
    if (!dimension_add_param(name, &dimension, error))
        return false;
    if (lists[dimension].given)
        return error_set(error, "%s is given twice", name);
    return value_list_parse(&lists[dimension], dimension, value, error);
}

static bool add_figure(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    return figure_patterns_add(field, value, error);
}

static bool set_job(void *field, char *value, const OptionRow *row, Error *error)
{
    return option_text(field, value, row, error) && bundled_job_find(value, error);
}

static bool stay_root(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)value, (void)row, (void)error;
    ((Invoker *)field)->known = false;
    return true;
}

static bool set_interval(void *field, char *value, const OptionRow *row, Error *error)
{
    int milliseconds = 0;
    bool ok = option_int(&milliseconds, value, row, error);
    *(double *)field = milliseconds * 1e-3;
    return ok;
}

static bool add_events(void *field, char *names, const OptionRow *row, Error *error)
{
    (void)row;
    EventWishes *events = field;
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

static bool set_existing(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)value;
    ExistingPolicy *policy = field;
    bool ok = *policy == EXISTING_REFUSE || (int)*policy == row->low;
    *policy = (ExistingPolicy)row->low;
    return ok || error_set(error, "give --force or --resume, not both");
}

#define AT(field) .offset = offsetof(Options, field)

/* These follow a row for each dimension. */
static const OptionRow other_rows[] = {
    {"param", "NAME=LIST", "a dimension of your own; replaces {NAME} in COMMAND", add_param,
     AT(lists), .scope = WITH_JOB},
    {"repeat", "N", "runs of each setting (default 1)", option_int, AT(repeat), 1, RUNS_LIMIT,
     .scope = WITH_JOB},
    {"warmup", "N", "runs of each setting before those, left out of the results", option_int,
     AT(warmup), 0, RUNS_LIMIT, .scope = WITH_JOB},

    {.help = "The job:", .scope = WITH_JOB},
    {"job", "NAME",
     "compare (default), compare-byte, false-sharing, padded or count-loop; words after -- are "
     "then its arguments",
     set_job, AT(job_name), .scope = WITH_JOB},
    {"prepare", "CMD", "a shell command to run before each run, untimed", option_text, AT(prepare),
     .scope = WITH_JOB},
    {"cleanup", "CMD", "the same after each run", option_text, AT(cleanup), .scope = WITH_JOB},
    {"timeout", "SECONDS", "end a run that takes longer, as failed", option_seconds, AT(timeout_s),
     .scope = WITH_JOB},
    {"as-root", NULL, "under sudo, keep the job and the recording root's", stay_root, AT(user)},

    {.help = "The job as a server:", .scope = WITH_JOB},
    {"client", "CMD", "a shell command that loads it; only then is it measured", option_text,
     AT(server.client), .scope = WITH_JOB},
    {"ready", "CMD", "one that succeeds once the server answers", option_text, AT(server.ready),
     .scope = WITH_JOB},
    {"client-cpus", "LIST", "the client's cores, or none (default: the last quarter)", option_text,
     AT(server.client_cpus), .scope = WITH_JOB},
    {"server-timeout", "SECONDS", "for it to get ready, and to end (default 30)", option_seconds,
     AT(server.patience_s), .scope = WITH_JOB},

    {.help = "The verdict:", .scope = WITH_JOB},
    {"metric", "NAME=REGEX", "a figure from the output: the first group of the last match",
     add_figure, AT(figures), .scope = WITH_JOB},
    {"goal", "GOAL", "time (default), energy, balance, max:NAME or min:NAME", option_text, AT(goal),
     .scope = WITH_JOB},
    {"require", "TEST", "rule out the settings that fail a test such as 'p99<30'", option_joined,
     AT(require), .scope = WITH_JOB},
    {"compare", "OLD.csv", "on the screen, show each setting's change since that recording",
     option_text, AT(compare_path), .scope = WITH_JOB},

    {.help = "Tuning, where lists only give the candidates:", .scope = WITH_JOB},
    {"tolerance", "PCT", "settings this close to the best are as good (default 3)", option_percent,
     AT(tune.tolerance_pct), 0, 100, .scope = WITH_TUNE},
    {"budget", "TIME", "end with the best so far after, say, 10m", option_seconds,
     AT(tune.budget_s), .scope = WITH_TUNE},
    {"trial", "SECONDS", "stop each run then, and judge it by the progress that the job reports",
     option_seconds, AT(tune.trial_s), .scope = WITH_TUNE},
    {"full-runs", NULL, "let a run finish even if it has already lost", option_flag,
     AT(tune.full_runs), .scope = WITH_TUNE},

    {.help = "Measuring:"},
    {"pid", "PID", "a running process to watch, or a running server to measure", option_int,
     AT(watched), 1, INT_MAX, .letter = 'p'},
    {"interval", "MS", "sampling period, from 10 (default 250)", set_interval, AT(interval_s),
     SHORTEST_INTERVAL_MS, LONGEST_INTERVAL_MS},
    {"event", "EVENT,...", "more events, by libpfm4 or perf name", add_events, AT(events),
     .letter = 'e'},
    {"region-counters", NULL, "give marked regions counters, even if others must take turns",
     option_flag, AT(events.region_counters), .scope = WITH_JOB},
    {"power", "SENSOR", "another power sensor; smtmon doctor lists them", option_text,
     AT(power_sensor)},
    {"record", "FILE.csv", "also writes FILE.runs.csv; - streams the samples", option_text,
     AT(record_path)},
    {"force", NULL, "replace an existing recording", set_existing, AT(existing), EXISTING_REPLACE},
    {"resume", NULL, "continue an existing recording", set_existing, AT(existing), EXISTING_RESUME,
     .scope = WITH_JOB},
};

static bool parse_rows(Options *options, Mode mode, int argc, char **argv, Error *error)
{
    OptionRow rows[DIMENSION_FIRST_PARAM + COUNT_OF(other_rows)];
    for (int i = 0; i < DIMENSION_FIRST_PARAM; i++)
        rows[i] = (OptionRow){dimension_info(i)->name,
                              "LIST",
                              dimension_info(i)->help,
                              set_list,
                              offsetof(Options, lists) + sizeof(ValueList) * (size_t)i,
                              .low = i,
                              .scope = WITH_JOB};
    memcpy(rows + DIMENSION_FIRST_PARAM, other_rows, sizeof other_rows);
    OptionTable table = {options->tune.wanted ? "smtmon tune" : "smtmon",
                         usage,
                         .rows = rows,
                         .count = COUNT_OF(rows),
                         .scope = WITH_JOB | (options->tune.wanted ? WITH_TUNE : 0),
                         .stops_at_word = true};
    if (mode == MODE_WATCH) {
        table.command = "smtmon watch";
        table.usage = watch_usage;
        table.scope_not_in_help = WITH_JOB | WITH_TUNE;
        table.scope = WITH_WATCH;
    }
    return option_table_parse(&table, options, argc, argv, error);
}

/* For --smt all: 1, 2, 4 and 8, as far as the machine has them and the method can reach them. */
static bool list_every_level(Options *options, Error *error)
{
    Topology topology;
    Error beyond;
    if (!topology_read(&topology, "", error))
        return false;
    SmtMethod method = options->lists[DIMENSION_METHOD].items[0];
    for (int smt = 1; smt == 1 || placement_check(&topology, smt, method, &beyond); smt *= 2)
        value_list_add(&options->lists[DIMENSION_SMT], smt);
    topology_free(&topology);
    return true;
}

/* Refuses a param that no command uses: its runs would all be alike, under different labels. */
static bool check_params_used(int argc, char **argv, Error *error)
{
    for (int dimension = DIMENSION_FIRST_PARAM; dimension < dimension_count(); dimension++) {
        char placeholder[CHOICE_NAME_MAX + sizeof "{}"];
        text_format(placeholder, sizeof placeholder, "{%s}", dimension_info(dimension)->name);
        bool used = false;
        for (int i = 1; i < argc; i++)
            used |= strstr(argv[i], placeholder) != NULL;
        if (!used)
            return error_set(error, "--param: the command has no %s to replace", placeholder);
    }
    return true;
}

/* Also sets the default of --server-timeout. */
static bool check_server(Options *options, Mode mode, Error *error)
{
    ServerOptions *server = &options->server;
    if (!*server->client && (*server->ready || server->client_cpus || server->patience_s))
        return error_set(error, "--ready, --client-cpus and --server-timeout go with --client");
    if (options->watched && mode != MODE_WATCH && !*server->client)
        return error_set(error, "--pid goes with smtmon watch, or with --client");
    if (*server->client && (options->job_name || !options->watched == !options->arguments[0]))
        return error_set(error, "--client needs a server: either its command after --, or -p PID");
    if (!server->patience_s)
        server->patience_s =
            fmin(options->timeout_s ? options->timeout_s : INFINITY, SERVER_PATIENCE_S);
    return true;
}

static bool check_together(const Options *options, Mode mode, Error *error)
{
    if (options->existing != EXISTING_REFUSE && !options->record_path)
        return error_set(error, "--force and --resume go with --record");
    if (options->existing == EXISTING_RESUME && strcmp(options->record_path, "-") == 0)
        return error_set(error, "--resume needs a file");
    if (options->compare_path && options->record_path)
        return error_set(error, "--compare is for the screen; after --record, use smtmon compare");
    if (mode == MODE_DEMO && options->record_path)
        return error_set(error, "the demo needs a screen, and --record has none");
    if (mode == MODE_WATCH && options->arguments[0])
        return error_set(error,
                         "smtmon watch runs no command: give -p PID, or leave out \"watch\"");
    return true;
}

bool live_options_parse(Options *options, Mode mode, int argc, char **argv, Error *error)
{
    *options = (Options){.repeat = 1,
                         .tune = {strcmp(argv[0], "tune") == 0, .tolerance_pct = 3},
                         .goal = "",
                         .prepare = "",
                         .cleanup = "",
                         .server = {.client = "", .ready = ""},
                         .require = must_strdup(""),
                         .interval_s = DEFAULT_INTERVAL_MS * 1e-3,
                         .user = invoker_find()};
    for (int dimension = 0; dimension < DIMENSION_LIMIT; dimension++)
        value_list_add(&options->lists[dimension], 0);
    if (!parse_rows(options, mode, argc, argv, error))
        return false;
    options->arguments = argv + optind;
    /* A job needs -- before it, or a mistyped subcommand would be run as one. */
    if (optind < argc && strcmp(argv[optind - 1], "--") != 0 && mode != MODE_WATCH)
        return error_set(error, "\"%s\" is no subcommand; to run it as the job, put -- before it",
                         argv[optind]);
    return check_together(options, mode, error) && check_server(options, mode, error) &&
           check_params_used(argc, argv, error) &&
           aim_parse(&(Aim){0}, options->goal, options->require, error) &&
           (options->lists[DIMENSION_SMT].count || list_every_level(options, error));
}

void live_options_free(Options *options)
{
    for (int dimension = 0; dimension < DIMENSION_LIMIT; dimension++)
        free(options->lists[dimension].items);
    free(options->require);
    figure_patterns_free(&options->figures);
}
