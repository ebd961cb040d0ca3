#include <stdlib.h>

#include "cli/plotter.h"
#include "cli/subcommands.h"

int dotplot_main(int argc, char **argv)
{
    Error error;
    plotter_exec("dots", argc, argv, &error);
    return error_print(&error, EXIT_FAILURE);
}
