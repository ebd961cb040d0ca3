/* What the command line asks of a live session. */
#pragma once

#include "control/user.h"
#include "model/setting.h"
#include "probe/event_plan.h"
#include "record/recorder.h"

/* Never empty: the default is a list of one 0. */
typedef struct {
    int *items;
    int count;
} IntList;

typedef struct {
    IntList smt, threads, pin, max_freq_khz;
    SmtMethod method;
    bool method_given;
    int repeat, warmup;

    const char *job_name;   /* of a bundled job; NULL for the default, or the command */
    char *const *arguments; /* the command, or more arguments for the bundled job; ends in NULL */
    pid_t watched;          /* 0 for the whole machine */
    Invoker user;

    double interval_s;
    EventWishes events;
    const char *power_sensor;
    const char *record_path; /* NULL for the live screen */
    ExistingPolicy existing;
} Options;
