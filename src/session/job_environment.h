/* The variables that tell a job how many threads to use. */
#pragma once

#include <stdbool.h>

typedef struct {
    int threads;
    bool threads_chosen; /* by the user or a plan; otherwise they are one for each CPU */
    int run;
} JobNumbers;

/* NAME=VALUE words to add to the environment; free them with words_free. `command` is the job's
 * text, with {threads} left in. */
char **job_environment(const char *command, JobNumbers numbers);
