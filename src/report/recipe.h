/* What gives a job a setting outside smtmon. */
#pragma once

#include "model/run.h"

enum { RECIPE_LINES_MAX = 5 };

/* Shell commands. */
typedef struct {
    char *lines[RECIPE_LINES_MAX];
    size_t count;
} Recipe;

/* For the run's setting, on its machine and by its method. */
Recipe recipe_for(const Run *run);
void recipe_free(Recipe *recipe);

/* The parts of that, for other forms than the shell's. The caller frees each. */

/* What changes the whole machine. `sudo` is "sudo " or "". */
Recipe recipe_for_machine(const Run *run, const char *sudo);
/* The command with its placeholders filled in. An unknown or bundled job is COMMAND. */
char *recipe_job(const Run *run);
/* NAME=VALUE words, each followed by a space. */
char *recipe_variables(const Run *run);
/* A comment on a server's CPUs, or "". It is not to be freed. */
const char *recipe_client_remark(const Run *run);
/* Whether the job may use every CPU that the machine's commands leave online. */
bool recipe_uses_whole_machine(const Run *run);
