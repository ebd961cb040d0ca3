/* The order of a sweep's runs. */
#pragma once

#include "model/run.h"
#include "session/options.h"

typedef struct {
    Setting setting;
    int runs_left, warmups_left;
    int timed; /* runs, warm-ups included, behind `seconds` */
    double seconds;
} SweepPoint;

/* Each round runs every setting once, and goes back the way that the last one came. So a steady
 * drift cancels, and the machine is switched no more often than interleaving needs. */
typedef struct {
    SweepPoint *points;
    int count, at, direction;
    int done, total; /* runs */
} Sweep;

/* Fails beyond RUNS_LIMIT. */
bool sweep_plan(Sweep *sweep, const Options *options, Error *error);
/* A sweep of these settings, in this order. */
void sweep_of_settings(Sweep *sweep, const Setting *settings, int count, int repeat);
/* Leaves out what these runs, of a recording that is resumed, have done already. */
void sweep_skip_done(Sweep *sweep, const RunList *runs, int machine_smt);
/* NULL at the end. */
const Setting *sweep_next(Sweep *sweep, bool *warmup);
void sweep_finish_run(Sweep *sweep, double seconds);
/* An estimate; NAN before any run has been timed. */
double sweep_seconds_left(const Sweep *sweep);
void sweep_free(Sweep *sweep);
