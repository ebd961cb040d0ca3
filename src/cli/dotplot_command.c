#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/install.h"
#include "base/memory.h"
#include "cli/subcommands.h"

int dotplot_main(int argc, char **argv)
{
    static char command[] = "dots";
    Error error;
    char *helper = install_find("smtmon-plot", &error);
    if (!helper)
        return error_print(&error, EXIT_FAILURE);
    /* The helper takes our name, which is the one that its messages should show. */
    char **arguments = must_calloc((size_t)argc + 2, sizeof *arguments);
    arguments[0] = program_invocation_short_name;
    arguments[1] = command;
    memcpy(arguments + 2, argv + 1, (size_t)(argc - 1) * sizeof *arguments);
    execv(helper, arguments);
    error_errno(&error, "cannot run %s", helper);
    free(arguments);
    free(helper);
    return error_print(&error, EXIT_FAILURE);
}
