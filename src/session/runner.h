/* One run of the job, from its start to its row in the table. */
#pragma once

#include <poll.h>

#include "control/job.h"
#include "dots/dot_grid.h"
#include "probe/regions.h"
#include "session/loop.h"
#include "session/monitor.h"
#include "session/progress_lines.h"
#include "session/workload.h"

/* Start with all zero but the first three. */
typedef struct {
    Monitor *monitor;
    struct pollfd *fds; /* the driver's */
    off_t input_start;  /* where standard input stood; -1 unless it is a file */
    Job job;
    bool active;
    RegionProbe *regions;
    ProgressLines progress;
    int matches_fd;
    JobOutput *output;
    DotGrid *dots;
} Runner;

/* On snapshot->job_cpus. */
bool runner_start(Runner *runner, const Workload *workload, const Setting *setting, unsigned flags,
                  Error *error);
bool runner_tick(Runner *runner, Error *error);
/* Handles the events on `fds`. The run is over when it leaves `active` false. */
bool runner_input(Runner *runner, Error *error);
void runner_stop(Runner *runner);
void runner_suspend(Runner *runner, bool suspended);
void runner_close(Runner *runner);
