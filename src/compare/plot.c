#include "compare/plot.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/install.h"
#include "base/staged_file.h"
#include "base/text.h"
#include "compare/write/output.h"

#define PLOTTER "smtmon-plot"

bool plot_check(const PlotRequest *request, Error *error)
{
    char *plotter = install_find(PLOTTER, error);
    StagedFile trial;
    bool good = plotter && staged_file_open(&trial, request->path, error);
    if (good)
        staged_file_discard(&trial);
    free(plotter);
    return good;
}

/* A nameless file that the plotter inherits. */
static FILE *list_records(const Pair *pair, Error *error)
{
    FILE *file = fdopen(memfd_create("records", 0), "w");
    for (int side = 0; file && side < 2; side++) {
        const Sequence *sequence = side ? pair->b.sequence : pair->a.sequence;
        for (uint32_t i = 0; i < sequence->record_count; i++)
            fprintf(file, "%c\t%s\t%" PRIu64 "\n", "AB"[side], sequence_name(sequence, i),
                    sequence_record(sequence, i) -> length);
    }
    if (file && fflush(file) == 0)
        return file;
    error_errno(error, "cannot list the records for the plot");
    if (file)
        fclose(file);
    return NULL;
}

static bool start_plotter(const PlotRequest *request, int matches, int records, pid_t *child,
                          Error *error)
{
    char *plotter = install_find(PLOTTER, error);
    if (!plotter)
        return false;
    char records_path[32];
    text_format(records_path, sizeof records_path, "/proc/self/fd/%d", records);
    const char *arguments[16] = {plotter,     "dots",       "-",      "-o",         request->path,
                                 "--records", records_path, "--mode", request->mode};
    int count = 9;
    if (request->keep_order)
        arguments[count++] = "--keep-order";
    for (int side = 0; side < 2; side++)
        if (request->regions[side]) {
            arguments[count++] = side ? "--region-b" : "--region-a";
            arguments[count++] = request->regions[side];
        }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, matches, STDIN_FILENO);
    errno = posix_spawn(child, plotter, &actions, NULL, (char *const *)arguments, environ);
    bool good = !errno || error_errno(error, "cannot run %s", plotter);
    posix_spawn_file_actions_destroy(&actions);
    free(plotter);
    return good;
}

bool plot_draw(const PlotRequest *request, const Pair *pair, const Store *store, Pool *pool,
               Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_errno(error, "cannot make a pipe for the plot");
    FILE *records = list_records(pair, error);
    pid_t child;
    bool started = records && start_plotter(request, ends[0], fileno(records), &child, error);
    close(ends[0]);
    /* If the plotter exits early, it prints the cause. Writing to its pipe must not kill us. */
    signal(SIGPIPE, SIG_IGN);
    Output output = {ends[1], "to " PLOTTER, {.format = FORMAT_CSV, .pair = pair}, NULL};
    bool good = started && output_matches(&output, store, pool, error);
    /* Stop the plotter, or it would draw the matches so far as if they were all. */
    if (started && !good)
        kill(child, SIGTERM);
    close(ends[1]);
    int status = 0;
    if (started && waitpid(child, &status, 0) == child && status && (good || WIFEXITED(status)))
        good = error_set(error, "the matches were written, but %s was not drawn", request->path);
    if (records)
        fclose(records);
    return good;
}
