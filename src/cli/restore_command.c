#include <stdio.h>
#include <stdlib.h>

#include "base/option_table.h"
#include "cli/subcommands.h"
#include "control/confinement.h"
#include "control/machine.h"
#include "session/loop.h"

static const char usage[] =
    "Usage: smtmon restore\n"
    "Put back the online CPUs, smt/control, frequency caps, cpusets and pinning,\n"
    "and the affinity of a server that was measured with -p.\n"
    "That is only needed when smtmon and its guardian process were both killed.\n";

int restore_main(int argc, char **argv)
{
    Error misuse;
    if (!option_table_parse(&(OptionTable){"smtmon restore", usage, .takes_no_words = true}, NULL,
                            argc, argv, &misuse))
        return error_print(&misuse, EXIT_USAGE);
    loop_block_signals();
    Error error;
    bool changed;
    if (!machine_restore(&changed, &error) || !confinement_restore_all(&changed, &error))
        return error_print(&error, EXIT_FAILURE);
    puts(changed ? "The machine is as it was before smtmon changed it." : "Nothing to restore.");
    return EXIT_SUCCESS;
}
