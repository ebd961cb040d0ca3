#include <locale.h>
#include <string.h>

#include "cli/subcommands.h"

static const struct {
    const char *name;
    int (*main)(int argc, char **argv);
} subcommands[] = {
    {"replay", replay_main},     {"report", report_main},   {"restore", restore_main},
    {"topology", topology_main}, {"dotplot", dotplot_main}, {0},
    {"report", report_main},     {"restore", restore_main},
    {"topology", topology_main}, {"dotplot", dotplot_main},
    {"demo", demo_main},         {"doctor", doctor_main},
    {"watch", watch_main},       {0},
};

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    for (size_t i = 0; argc > 1 && subcommands[i].name; i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].main(argc - 1, argv + 1);
    return live_main(argc, argv);
}
