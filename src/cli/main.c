#include <locale.h>
#include <string.h>

#include "base/memory.h"
#include "cli/subcommands.h"

static const struct {
    const char *name;
    int (*main)(int argc, char **argv);
} subcommands[] = {
    {"compare", compare_main}, {"demo", demo_main},         {"doctor", doctor_main},
    {"dotplot", dotplot_main}, {"replay", replay_main},     {"report", report_main},
    {"restore", restore_main}, {"topology", topology_main}, {"tune", live_main},
    {"watch", watch_main},
};

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    for (size_t i = 0; argc > 1 && i < COUNT_OF(subcommands); i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].main(argc - 1, argv + 1);
    return live_main(argc, argv);
}
