/* The driver that watches the whole machine, or a process that is already running, as one run. */
#pragma once

#include "session/loop.h"
#include "session/monitor.h"
#include "session/workload.h"

typedef struct {
    Driver driver;
    Monitor monitor;
    char title[PROCESS_TITLE_MAX];
} Watcher;

/* End with monitor_close, whatever the result. */
bool watcher_open(Watcher *watcher, const Options *options, bool headless, Error *error);
