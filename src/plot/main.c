/* smtmon-plot draws for smtmon and cmp_mp, so that neither has to load cairo when it starts. */
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "plot/commands.h"

/* fontconfig keeps offsets in place of pointers, so LeakSanitizer takes its caches for lost. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's name
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

int main(int argc, char **argv)
{
    /* cairo takes UTF-8, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "dots") == 0 || strcmp(command, "report") == 0) {
        argv[1] = argv[0];
        return (*command == 'd' ? dots_main : charts_main)(argc - 1, argv + 1);
    }
    bool asked = strcmp(command, "--help") == 0;
    fputs("Usage: smtmon-plot dots RESULT -o FILE [OPTIONS]   as smtmon dotplot\n"
          "       smtmon-plot report [OPTIONS] FILE.csv...    as smtmon report, with charts\n",
          asked ? stdout : stderr);
    return asked ? 0 : EXIT_USAGE;
}
