/* The driver that runs jobs: on the screen, headless, or as the demo. */
#pragma once

#include "control/machine.h"
#include "session/runner.h"
#include "session/sweep.h"

typedef struct {
    Driver driver;
    Monitor monitor;
    Runner runner;
    Machine *machine; /* NULL until a run needs the machine changed */

    Workload workload; /* of the sweep under way */
    const BundledJob
        *first_job; /* which alone gets the command line's arguments; NULL: a command */
    const BundledJob *next_job;
    char *command_text;
    Setting wanted; /* for the next single run */
    bool method_chosen;
    int smt_asked;

    Sweep sweep;
    bool run_queued, quitting;
    double start_after; /* no run starts before this time */
    double run_began;   /* its preparation included */
    bool measuring_idle;
    Values idle_total;
    TallyWeights idle_weights;
} Session;

/* Checks all that was asked before it touches a file. Close the session whatever the result. */
bool session_open(Session *session, const Options *options, Mode mode, Error *error);
/* Puts the machine back. The snapshot stays until session_close. */
bool session_end(Session *session, Error *error);
bool session_close(Session *session, Error *error);

/* For the session's own files. */
bool session_load_job(Session *session, Error *error);
void session_begin_sweep(Session *session, const Setting *settings, int count, int repeat);
void session_show_plan(Session *session);
bool session_command(Driver *driver, Command command, Error *error);
bool session_tick(Driver *driver, Error *error);
bool session_input(Driver *driver, bool *changed, Error *error);
void session_suspend(Driver *driver, bool suspended);

static inline bool session_is_headless(const Session *session)
{
    return session->monitor.options->record_path;
}
