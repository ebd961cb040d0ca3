/* The variables that tell a job how many threads to use. */
#pragma once

#include "model/launcher.h"

/* NAME=VALUE words to add to the environment; free them with words_free. `command` is the job's
 * text, with {threads} left in. `inherited` looks up what the job would get anyway. */
char **job_environment(const char *command, JobNumbers numbers,
                       const char *(*inherited)(const char *name));
/* The few of them that the command is likely to need, each with a space after it.
 * The caller frees the text. */
char *job_environment_for_recipe(const char *command, JobNumbers numbers);
