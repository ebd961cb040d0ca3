/* Turns the keeper's child into the job. */
#pragma once

#include <stdnoreturn.h>

#include "control/job.h"

/* keeper.h says what passes through `gate`. */
noreturn void job_exec(const JobRequest *request, const JobCgroup *cgroup, int gate);
