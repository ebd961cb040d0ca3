/* What the command line asks of a live session. */
#pragma once

#include "analysis/figure_finder.h"
#include "control/user.h"
#include "model/setting.h"
#include "probe/event_plan.h"
#include "record/recorder.h"

/* The values of one dimension. Never empty: the default is a list of one 0. */
typedef struct {
    int *items;
    int count;
    bool given;
} ValueList;

typedef struct {
    bool wanted;              /* the session starts by tuning */
    bool full_runs;           /* no run is stopped for having lost */
    double trial_s, budget_s; /* 0 for none */
    double tolerance_pct;
} TuneOptions;

typedef struct {
    const char *client, *ready; /* shell commands; "" for none */
    const char *client_cpus;    /* NULL to choose them */
    double patience_s;          /* for the server to get ready, and to end */
} ServerOptions;

typedef struct {
    ValueList lists[DIMENSION_LIMIT];
    int repeat, warmup;
    TuneOptions tune;
    const char *goal; /* "" if not given */
    char *require;    /* all of them, with commas between; "" if none */

    const char *job_name;   /* of a bundled job; NULL for the default, or the command */
    char *const *arguments; /* the command, or more arguments for the bundled job; ends in NULL */
    pid_t watched;          /* or the running server; 0 for none */
    Invoker user;
    const char *prepare, *cleanup; /* shell commands; "" for none */
    double timeout_s;              /* 0 for none */
    ServerOptions server;
    FigurePatterns figures;

    double interval_s;
    EventWishes events;
    const char *power_sensor;
    const char *compare_path; /* NULL unless the screen sets a recording beside the runs */
    const char *record_path;  /* NULL for the live screen */
    ExistingPolicy existing;
} Options;
