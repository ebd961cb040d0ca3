#include "control/user.h"

#include <grp.h>
#include <pwd.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "probe/process_tree.h"

/* What sudo took from the environment, as NAME=VALUE, ending with NULL. Like the environment
 * itself, there is one for the process. */
static char **lost_variables;

/* The strings of /proc/PID/environ or cmdline, ending with NULL. */
static char **read_strings(pid_t pid, const char *name)
{
    char path[64], *string = NULL, **strings = must_calloc(1, sizeof *strings);
    FILE *file = fopen(text_format(path, sizeof path, "/proc/%d/%s", pid, name), "re");
    for (size_t size = 0, count = 0; file && getdelim(&string, &size, '\0', file) > 0; count++) {
        strings = must_realloc(strings, count + 2, sizeof *strings);
        strings[count] = must_strdup(string);
        strings[count + 1] = NULL;
    }
    free(string);
    if (file)
        fclose(file);
    return strings;
}

static bool has_string(pid_t pid, const char *name, const char *wanted)
{
    char **strings = read_strings(pid, name);
    bool found = false;
    for (char **string = strings; *string; string++) {
        found |= strcmp(*string, wanted) == 0;
        free(*string);
    }
    free(strings);
    return found;
}

/* The nearest sudo above this process, or 0. `child` is the process that it started. */
static pid_t find_sudo(pid_t *child)
{
    unsigned long long stat[STAT_FIELDS];
    char name[32];
    for (*child = getpid(); process_read_stat(*child, stat) && stat[STAT_PARENT];) {
        pid_t parent = (pid_t)stat[STAT_PARENT];
        if (file_read(name, sizeof name, "/proc/%d/comm", parent) &&
            (strcmp(name, "sudo") == 0 || strcmp(name, "sudo-rs") == 0))
            return parent;
        *child = parent;
    }
    return 0;
}

/* False after "sudo PATH=...", "sudo env PATH=...", or a change in a root shell. */
static bool path_is_sudos(pid_t sudo, pid_t child)
{
    const char *path = getenv("PATH");
    char *setting = must_format("PATH=%s", path ? path : "");
    bool sudos = has_string(child, "environ", setting) && !has_string(sudo, "cmdline", setting);
    free(setting);
    return sudos;
}

static bool sudo_replaces(const char *name)
{
    return strcmp(name, "PATH") == 0 || strcmp(name, "SHELL") == 0 || strcmp(name, "MAIL") == 0;
}

/* sudo drops most variables and replaces PATH, but /proc has the environment that it was given. */
void invoker_recover_environment(const Invoker *invoker)
{
    pid_t child, sudo = invoker->known ? find_sudo(&child) : 0;
    if (!sudo)
        return;
    lost_variables = read_strings(sudo, "environ");
    char **kept = lost_variables;
    for (char **variable = lost_variables; *variable; variable++) {
        char *name = must_format("%.*s", (int)strcspn(*variable, "="), *variable);
        bool replaced =
            sudo_replaces(name) && (strcmp(name, "PATH") != 0 || path_is_sudos(sudo, child));
        if (strchr(*variable, '=') && (replaced || !getenv(name)))
            *kept++ = *variable;
        else
            free(*variable);
        free(name);
    }
    *kept = NULL;
}

/* What smtmon has set for the job, such as OMP_NUM_THREADS, stays. */
static void give_back_variables(void)
{
    for (char **variables = lost_variables; variables && *variables; variables++) {
        char *name = must_format("%.*s", (int)strcspn(*variables, "="), *variables);
        setenv(name, *variables + strlen(name) + 1, sudo_replaces(name));
        free(name);
    }
}

Invoker invoker_find(void)
{
    const char *uid_text = getenv("SUDO_UID"), *gid_text = getenv("SUDO_GID");
    long long uid, gid;
    if (geteuid() != 0 || !uid_text || !gid_text ||
        !number_parse(uid_text, 1, UINT32_MAX - 1, &uid) ||
        !number_parse(gid_text, 0, UINT32_MAX - 1, &gid))
        return (Invoker){0};
    return (Invoker){true, (uid_t)uid, (gid_t)gid};
}

const char *invoker_getenv(const char *name)
{
    size_t length = strlen(name);
    for (char **variable = lost_variables; variable && *variable; variable++)
        if (strncmp(*variable, name, length) == 0 && (*variable)[length] == '=')
            return *variable + length + 1;
    return getenv(name);
}

bool invoker_become(const Invoker *invoker)
{
    if (!invoker->known)
        return true;
    const struct passwd *account = getpwuid(invoker->uid);
    if (account) {
        setenv("HOME", account->pw_dir, true);
        setenv("USER", account->pw_name, true);
        setenv("LOGNAME", account->pw_name, true);
    }
    if ((account ? initgroups(account->pw_name, invoker->gid) : setgroups(0, NULL)) != 0 ||
        setgid(invoker->gid) != 0 || setuid(invoker->uid) != 0)
        return false;
    give_back_variables(); /* only now, so that none of it steers what root does */
    return true;
}
