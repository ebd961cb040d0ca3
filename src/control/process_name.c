#include "control/process_name.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

#include "base/text.h"

void process_rename(const char *name)
{
    prctl(PR_SET_NAME, name);
    FILE *file = fopen("/proc/self/cmdline", "re");
    if (!file)
        return;
    /* The arguments lie end to end. Comparing stays within them, even if run through ld.so. */
    char *arguments = program_invocation_name;
    size_t size = 0;
    for (int byte; (byte = getc(file)) != EOF && (char)byte == arguments[size];)
        size++;
    fclose(file);
    memset(arguments, 0, size);
    text_format(arguments, size, "%s", name);
}
