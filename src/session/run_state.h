/* The steps of one run, as a state machine. It only decides; run_actions.c does the work. */
#pragma once

#include <stdbool.h>

typedef enum {
    RUN_IDLE,            /* ready for a run */
    RUN_IDLE_POWER,      /* measuring the machine at rest, before the first run */
    RUN_SWITCHING,       /* the SMT level and the frequency */
    RUN_PREPARING,       /* the --prepare hook runs */
    RUN_CANCELLING,      /* the --prepare hook has been told to stop */
    RUN_AWAITING_SERVER, /* until --ready succeeds */
    RUN_STARTING,        /* the job or, with a server, its client, which is the job from here on */
    RUN_RUNNING,         /* and being measured */
    RUN_STOPPING,        /* the job has been told to stop */
    RUN_LEFTOVERS,       /* the command has ended, and what it started may finish */
    RUN_RECORDING,       /* the result */
    RUN_ENDING_SERVER,   /* it has been told to stop */
    RUN_CLEANING_UP,     /* the --cleanup hook runs */
    RUN_RESTING,         /* so that the demo's viewer can read the result */
    RUN_STATES
} RunState;

typedef enum {
    RUN_EVENT_NONE,
    RUN_EVENT_MEASURE_IDLE,
    RUN_EVENT_BEGIN,
    RUN_EVENT_DONE,    /* the state's work succeeded, or its process ended */
    RUN_EVENT_FAILED,  /* a hook, a server, or smtmon itself. A job that fails is a result like any
                          other. */
    RUN_EVENT_TIMER,   /* which the state's action set */
    RUN_EVENT_STOP,    /* by the user */
    RUN_EVENT_TIMEOUT, /* --timeout has passed */
    RUN_EVENT_LIMIT,   /* the plan's time limit has passed */
    RUN_EVENTS
} RunEvent;

typedef enum {
    RUN_DO_NOTHING,
    RUN_DO_START_IDLE_POWER,
    RUN_DO_END_IDLE_POWER,
    RUN_DO_ANNOUNCE, /* let the screen show the state first, since hotplug takes seconds */
    RUN_DO_SWITCH_MACHINE,
    RUN_DO_PREPARE,
    RUN_DO_START_SERVER,
    RUN_DO_PROBE_SERVER,
    RUN_DO_START_JOB,
    RUN_DO_SET_TIME_LIMIT,
    RUN_DO_STOP_PROCESS, /* the job or the hook; more firmly each time */
    RUN_DO_AWAIT_LEFTOVERS,
    RUN_DO_RECORD,
    RUN_DO_STOP_SERVER,
    RUN_DO_HURRY_SERVER,
    RUN_DO_CLEAN_UP,
    RUN_DO_HURRY_CLEANUP,
    RUN_DO_REST,
    RUN_ACTIONS
} RunAction;

/* Initialise it to {0}. */
typedef struct {
    RunState state;
    RunEvent stopped_by; /* what cut the job's work short, or RUN_EVENT_NONE */
    bool failed;         /* there has been a RUN_EVENT_FAILED since RUN_EVENT_BEGIN */
} RunCourse;

/* An event that means nothing in the current state is ignored. */
RunAction run_course_step(RunCourse *course, RunEvent event);
/* Whether samples belong to the run. */
bool run_state_is_measured(RunState state);
