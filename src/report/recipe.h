/* The shell commands that give a job a setting outside smtmon. */
#pragma once

#include "model/run.h"

typedef struct {
    char *lines[4];
    size_t count;
} Recipe;

/* For the run's setting, on its machine and by its method. An unknown or bundled job is COMMAND.
 */
Recipe recipe_for(const Run *run);
void recipe_free(Recipe *recipe);
