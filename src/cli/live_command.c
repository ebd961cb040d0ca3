/* smtmon, smtmon demo and smtmon watch. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/study_list.h"
#include "base/memory.h"
#include "cli/headless.h"
#include "cli/live_options.h"
#include "cli/subcommands.h"
#include "report/report.h"
#include "session/session_open.h"
#include "session/watcher.h"
#include "tui/tui.h"

static int fail(const Error *error)
{
    headless_say(error->message);
    return EXIT_FAILURE;
}

static bool drive(Driver *driver, bool headless, int *quit_signal, Error *error)
{
    Frontend *frontend = headless ? headless_open() : tui_open(error);
    bool ok = frontend && loop_run(driver, frontend, quit_signal, error);
    if (frontend)
        frontend->close(frontend);
    return ok;
}

/* Headless, standard output is the job's alone, unless that is a bundled one. */
static bool print_report(const Session *session, Error *error)
{
    const Monitor *monitor = &session->monitor;
    const char *path = monitor->options->record_path;
    struct stat status;
    if (!path || strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return report_print(
            monitor->headless ? stderr : stdout,
            &(Recordings){.runs = monitor->runs, .metrics = monitor->facts->metrics}, REPORT_TEXT,
            error);
    /* From the files, which alone hold the regions of every run. */
    Recordings recordings = {0};
    bool ok = recordings_read(&recordings, &(char *){(char *)path}, 1, error) &&
              report_print(session->first_job ? stdout : stderr, &recordings, REPORT_TEXT, error);
    recordings_free(&recordings);
    return ok;
}

/* Whether the runs on the screen have a verdict that should outlast it. */
static bool has_verdict_to_print(const Session *session, int quit_signal)
{
    const RunList *runs = &session->monitor.runs;
    int results = 0;
    for (size_t i = 0; i < runs->count; i++)
        results += run_is_result(&runs->items[i]);
    return session->mode == MODE_JOB && results > 1 && quit_signal != SIGHUP;
}

/* Looks only at the runs from `first` on, since --resume has repeated any earlier one that failed.
 */
static int status_of_runs(const RunList *runs, size_t first, bool is_sweep)
{
    enum { EXIT_TIMED_OUT = 124 }; /* as timeout(1) gives */
    for (size_t i = first; i < runs->count; i++) {
        const Run *run = &runs->items[i];
        if (run->flags & FLAG_FAILED && (is_sweep || run->flags & FLAG_NO_FIGURE))
            return EXIT_FAILURE;
        if (run->flags & FLAG_FAILED)
            return run->flags & FLAG_TIMED_OUT ? EXIT_TIMED_OUT : run->exit_status;
    }
    return EXIT_SUCCESS;
}

/* Settings may fail, as long as one wins. */
static int status_of_tuning(const RunList *runs)
{
    StudyList studies;
    study_list_build(&studies, runs);
    const Study *study = runs->count ? study_of_run(&studies, &runs->items[runs->count - 1]) : NULL;
    bool found = study && study->verdicts[study->aim.goal].choice;
    study_list_free(&studies);
    return found ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A param or a figure that only the old recording has would become a column of this study. */
static bool read_old_runs(Recordings *old, const Options *options, Error *error)
{
    char *path = (char *)options->compare_path;
    int columns = dimension_count() + quantity_count();
    return !path ||
           (recordings_read(old, &path, 1, error) &&
            recordings_set_aim(old, options->goal, options->require, error) &&
            (dimension_count() + quantity_count() == columns ||
             error_set(error, "%s has a --param or a --metric that this study lacks", path)));
}

static int run_session(const Options *options, const RunList *old_runs, Mode mode, bool headless,
                       int *quit_signal)
{
    Error error;
    Session *session = must_calloc(1, sizeof *session);
    bool ok = session_open(session, options, mode, headless, &error);
    bool is_sweep = session_is_study(session);
    size_t resumed_runs = session->monitor.runs.count;
    if (ok && old_runs->count)
        session->driver.snapshot->old_runs = old_runs;
    loop_block_signals(); /* only now, since opening a named pipe waits for its reader */
    ok = ok && drive(&session->driver, headless, quit_signal, &error);
    int status = ok ? EXIT_SUCCESS : fail(&error);
    if (!session_end(session, &error))
        status = fail(&error);
    if (ok && headless && is_sweep && *quit_signal)
        headless_say("interrupted: add --resume to go on from here");
    bool has_verdict = is_sweep && (options->tune.wanted || !*quit_signal);
    if (ok && (headless ? has_verdict : has_verdict_to_print(session, *quit_signal))) {
        loop_unblock_signals(); /* nothing is left to undo, and the report's reader may stall */
        if (!print_report(session, &error))
            status = fail(&error);
    }
    if (headless && status == EXIT_SUCCESS)
        status = options->tune.wanted
                     ? status_of_tuning(&session->monitor.runs)
                     : status_of_runs(&session->monitor.runs, resumed_runs, is_sweep);
    if (!session_close(session, &error))
        status = fail(&error);
    free(session);
    return status;
}

static int run_watcher(const Options *options, bool headless, int *quit_signal)
{
    Error error;
    Watcher *watcher = must_calloc(1, sizeof *watcher);
    bool ok = watcher_open(watcher, options, headless, &error);
    loop_block_signals();
    ok = ok && drive(&watcher->driver, headless, quit_signal, &error);
    int status = ok ? EXIT_SUCCESS : fail(&error);
    if (!monitor_close(&watcher->monitor, &error))
        status = fail(&error);
    free(watcher);
    return status;
}

/* Opens /dev/null on any closed standard descriptor, so that the recording cannot become stderr. */
static void fill_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY); /* so that writes still fail */
}

static int run(Mode mode, int argc, char **argv)
{
    fill_standard_descriptors();
    Error error;
    Options options;
    Recordings old = {0};
    int status, quit_signal = 0;
    bool parsed = live_options_parse(&options, mode, argc, argv, &error);
    bool headless = options.record_path; /* the only place that decides this */
    if (!parsed)
        status = error_print(&error, EXIT_USAGE);
    else if (!read_old_runs(&old, &options, &error))
        status = fail(&error);
    else if (mode == MODE_WATCH)
        status = run_watcher(&options, headless, &quit_signal);
    else
        status = run_session(&options, &old.runs, mode, headless, &quit_signal);
    recordings_free(&old);
    live_options_free(&options);
    return quit_signal ? loop_die_of(quit_signal) : status;
}

int live_main(int argc, char **argv)
{
    return run(MODE_JOB, argc, argv);
}

int demo_main(int argc, char **argv)
{
    return run(MODE_DEMO, argc, argv);
}

int watch_main(int argc, char **argv)
{
    return run(MODE_WATCH, argc, argv);
}
