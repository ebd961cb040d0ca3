#include <stdio.h>
#include <stdlib.h>

#include "base/option_table.h"
#include "cli/subcommands.h"
#include "probe/topology_probe.h"

static const char usage[] =
    "Usage: smtmon topology [--sysroot DIR]\n"
    "Print one CSV row for each hardware thread: cpu,core,package,online,allowed.\n"
    "An empty cell is not known, as for an offline CPU of an x86 machine.\n"
    "\n";

static void print_known(int number)
{
    if (number != UNKNOWN)
        printf("%d", number);
    putchar(',');
}

static bool print_topology(const char *root, Error *error)
{
    Topology topology;
    if (!topology_read(&topology, root, error))
        return false;
    puts("cpu,core,package,online,allowed");
    for (int number = 0; number < topology.cpu_limit; number++) {
        const Cpu *cpu = &topology.cpus[number];
        if (!cpu->present)
            continue;
        print_known(number);
        print_known(cpu->core);
        print_known(cpu->package);
        printf("%d,%d\n", cpu->online, cpu_is_usable(cpu));
    }
    topology_free(&topology);
    return (fflush(stdout) == 0 && !ferror(stdout)) || error_errno(error, "cannot write the table");
}

int topology_main(int argc, char **argv)
{
    static const OptionRow row = {"sysroot", "DIR",
                                  "read DIR/sys and DIR/proc, a capture of another machine",
                                  .set = option_text};
    const char *root = "";
    Error error;
    if (!option_table_parse(&(OptionTable){"smtmon topology", usage, .rows = &row, .count = 1,
                                           .takes_no_words = true},
                            &root, argc, argv, &error))
        return error_print(&error, EXIT_USAGE);
    return print_topology(root, &error) ? EXIT_SUCCESS : error_print(&error, EXIT_FAILURE);
}
