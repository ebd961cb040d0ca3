/* Takes one run through its states: turns timers, reports and keys into the events of run_state.c,
 * and has run_actions.c do what that asks for. */
#pragma once

#include "control/machine.h"
#include "probe/regions.h"
#include "session/launch.h"
#include "session/plan.h"
#include "session/server.h"

enum { FD_PROCESS = STREAM_FDS, FD_SAMPLER, FD_SERVER };

typedef struct {
    Monitor *monitor;
    struct pollfd *fds; /* the driver's */
    double rest_s;      /* after each run */
    Machine *machine;   /* NULL until a run needs the machine changed */
    JobStreams streams;

    RunCourse course;
    Error failure; /* why, when course.failed */
    double timer;  /* when timer_event is due, on clock_seconds; INFINITY for never */
    RunEvent timer_event;
    double times_out_at, suspended_at; /* on the same clock */
    int stop_signal, stop_requests;

    PlannedRun planned;
    Launch launch;
    Job process; /* the job, a client, or a hook */
    Server *server;
    RegionProbe *regions;
    JobOutcome outcome;
} Runner;

/* End with runner_close, whatever the result. */
bool runner_open(Runner *runner, Monitor *monitor, Server *server, struct pollfd *fds,
                 double rest_s, bool several_runs, Error *error);
/* In RUN_IDLE only. The result, if the job starts, is appended to the monitor's runs. */
void runner_begin(Runner *runner, const PlannedRun *planned, const Workload *workload);
/* Call it before each wait: updates `fds`, and returns when runner_tick is next due. */
double runner_arm(Runner *runner);
/* Fails only if the machine can no longer be sampled. */
bool runner_tick(Runner *runner, Error *error);
/* Handles the events on `fds`. */
void runner_input(Runner *runner);
/* The job or the hook gets this signal first; see job_stop. */
void runner_stop(Runner *runner, int signal);
void runner_suspend(Runner *runner, bool suspended);
/* Ends any process, and puts the machine back. */
bool runner_close(Runner *runner, Error *error);
