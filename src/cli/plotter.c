#include "cli/plotter.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/install.h"
#include "base/memory.h"

void plotter_exec(const char *command, int argc, char **argv, Error *error)
{
    char *program = install_find("smtmon-plot", error);
    if (!program)
        return;
    char **arguments = must_calloc((size_t)argc + 2, sizeof *arguments);
    arguments[0] = program_invocation_short_name; /* the name that its messages should show */
    arguments[1] = (char *)command;
    memcpy(arguments + 2, argv + 1, (size_t)(argc - 1) * sizeof *arguments);
    execv(program, arguments);
    error_errno(error, "cannot run %s", program);
    free(arguments);
    free(program);
}
