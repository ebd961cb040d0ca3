/* The driver that runs jobs: on the screen, headless, or as the demo. Whenever the runner is idle,
 * it asks the plan for the next run. */
#pragma once

#include "session/loop.h"
#include "session/runner.h"

typedef enum { THEN_WAIT, THEN_RUN_ONCE, THEN_DEMO_ROUND, THEN_QUIT } AfterPlan;

typedef struct {
    Driver driver;
    Mode mode;
    Monitor monitor;
    Server server;
    Runner runner;

    Plan *plan; /* NULL when nothing is planned */
    AfterPlan after_plan;
    unsigned demo_round;
    bool plan_awaits_run; /* the run in progress is this plan's, not an earlier one's */
    size_t runs_seen;     /* of the monitor's */
    double last_result_at, plan_ends_at;

    Workload workload;           /* of the run in progress */
    const BundledJob *first_job; /* gets the command line's arguments; NULL: the user's command */
    const BundledJob *next_job;
    char *command_text;
    Setting wanted; /* for the next single run */
    bool method_chosen;
    int smt_asked; /* the level that waits for the user to choose a method, or 0 */
} Session;

/* Makes `next_job` the workload. */
bool session_load_job(Session *session, Error *error);
/* Replaces the plan, and frees the old one. NULL for none. A run in progress goes on. */
void session_set_plan(Session *session, Plan *plan);
/* Whether a plan of more than one run is under way. */
bool session_is_study(const Session *session);
/* The next single run's setting, as the run would get it. */
Setting session_next_setting(const Session *session);
/* Takes in what the runner has done, starts the next run if it can, and updates the snapshot. */
bool session_advance(Session *session, Error *error);
