/* The keeper is the job's parent, and adopts its orphans. It reports the job's end to smtmon, and
 * ends what will not end by itself, also when smtmon is killed. */
#pragma once

#include <stdnoreturn.h>

#include "control/job.h"

/* Runs in a child of smtmon. On `channel` it sends the job's pid and then JobResults, and takes a
 * signal's number as an order to stop the job. On `gate` the job says whether it has joined the
 * cgroup, waits for a byte, and answers with an Error if it cannot exec. */
noreturn void keeper_run(const JobRequest *request, const JobCgroup *cgroup, int channel, int gate);
