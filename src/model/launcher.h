/* Finds mpirun, xargs and their like in a command, which start copies of another program. Each
 * `command` is the job's text, with {threads} left in. */
#pragma once

#include <stdbool.h>

typedef struct {
    int threads;
    bool threads_chosen; /* by the user or a plan; otherwise they are one for each CPU */
    int run;
    int cpus, cores; /* that the job may use; 0 if unknown */
} JobNumbers;

/* How many copies of its program the command starts. It also looks inside sh -c '...', and
 * inside a script. 0 if it does not say. */
int launcher_copies(const char *command, JobNumbers numbers);
/* How many ranks the command starts through mpirun or the like; else 0. */
int launcher_ranks(const char *command, JobNumbers numbers);
/* Whether a word of the command names one of the programs, which have spaces between them. */
bool launcher_runs_one_of(const char *programs, const char *command);
