#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/subcommands.h"
#include "probe/topology_probe.h"

static const char usage[] =
    "Usage: smtmon topology [--sysroot DIR]\n"
    "Print one CSV row for each hardware thread: cpu,core,package,online,allowed.\n"
    "An empty cell is not known, as for an offline CPU of an x86 machine.\n"
    "\n"
    "  --sysroot DIR  read DIR/sys and DIR/proc, a capture of another machine\n";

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
        printf("%d,%d\n", cpu->online, cpu->online && cpu->allowed);
    }
    topology_free(&topology);
    return (fflush(stdout) == 0 && !ferror(stdout)) || error_errno(error, "cannot write the table");
}

int topology_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"sysroot", required_argument, NULL, 'r'}, {"help", no_argument, NULL, 'h'}, {0}};
    const char *root = "";
    int option;
    while ((option = getopt_long(argc, argv, "h", options, NULL)) == 'r')
        root = optarg;
    if (option != -1 || optind < argc) {
        fputs(usage, option == 'h' ? stdout : stderr);
        return option == 'h' ? EXIT_SUCCESS : EXIT_USAGE;
    }
    Error error;
    return print_topology(root, &error) ? EXIT_SUCCESS : error_print(&error, EXIT_FAILURE);
}
