#include "base/install.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

char *install_find(const char *name, Error *error)
{
    /* Places near the running program come first: a build tree, or a prefix that was moved. */
    static const char *const folders[] = {
        ".", "data", "../libexec/smtmon", "../share/smtmon", BINDIR, PKGLIBEXECDIR, PKGDATADIR,
    };
    char program[PATH_MAX];
    const char *home = realpath("/proc/self/exe", program) ? dirname(program) : BINDIR;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *candidate = must_format("%s/%s/%s", *folders[i] == '/' ? "" : home, folders[i], name);
        char *path = realpath(candidate, NULL);
        free(candidate);
        if (path)
            return path;
    }
    error_set(error, "%s is not installed: it is neither in %s, %s nor %s", name, home,
              PKGLIBEXECDIR, PKGDATADIR);
    return NULL;
}
