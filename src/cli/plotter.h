/* Hands a subcommand over to smtmon-plot, so that smtmon itself never loads cairo. */
#pragma once

#include "base/error.h"

/* `command` takes the place of argv[0]. Returns only if smtmon-plot cannot be started. */
void plotter_exec(const char *command, int argc, char **argv, Error *error);
