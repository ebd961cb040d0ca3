#include "session/workload.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/install.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "base/shell.h"
#include "base/text.h"
#include "control/user.h"
#include "model/run.h"

static size_t count_words(const char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static char *join_masked(char *const *words)
{
    char *text = NULL;
    size_t size = 0;
    for (char *const *word = words; *word; word++) {
        char *quoted = shell_quote(*word);
        size_t room = strlen(quoted) + sizeof " ";
        text = must_realloc(text, size + room, 1);
        size += strlen(text_format(text + size, room, "%s%s", size ? " " : "", quoted));
        free(quoted);
    }
    char *masked = secrets_mask(text);
    free(text);
    return masked;
}

static bool is_program(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, X_OK) != 0)
        return false;
    errno = EISDIR;
    return !S_ISDIR(status.st_mode);
}

/* Searches as execvp will. */
static bool check_runnable(const char *program, Error *error)
{
    const char *folders = strchr(program, '/') ? NULL : invoker_getenv("PATH");
    if (!folders)
        return !strchr(program, '/') || is_program(program) ||
               error_errno(error, "cannot run %s", program);
    char path[PATH_MAX];
    for (int length;; folders += length + 1) {
        length = (int)strcspn(folders, ":");
        text_format(path, sizeof path, "%.*s%s%s", length, folders, length ? "/" : "", program);
        if (is_program(path))
            return true;
        if (!folders[length])
            return error_set(error, "cannot run %s: it is not on PATH", program);
    }
}

bool workload_check(const Workload *workload, Error *error)
{
    const char *program = workload->words[0];
    return strchr(program, '{') || check_runnable(program, error);
}

/* What must go before a command that is written as for a shell: 'a | b', or NAME=VALUE program. */
static const char *const *interpreter_for(char *const *arguments)
{
    static const char *const shell[] = {"sh", "-c", NULL}, *const env[] = {"env", NULL};
    Error ignored;
    const char *first = arguments[0];
    size_t name = strspn(first, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    if (!arguments[1] && strpbrk(first, " \t\n|&;<>()$`*?"))
        return check_runnable(first, &ignored) ? NULL : shell;
    return name && first[name] == '=' && arguments[1] ? env : NULL;
}

bool workload_make(Workload *workload, const BundledJob *bundled, char *const *arguments, int cores,
                   Error *error)
{
    const char *const *first_words = bundled ? bundled->words : interpreter_for(arguments);
    size_t own = count_words(first_words);
    size_t count = own + count_words((const char *const *)arguments);
    char scale[16] = "", **words = must_calloc(count + 1, sizeof *words);
    if (bundled)
        text_format(scale, sizeof scale, "%d", (int)ceil(cores * bundled->scale_per_core));
    for (size_t i = 0; first_words && first_words[i]; i++)
        words[i] = must_replace(first_words[i], SCALE_PLACEHOLDER, scale);
    for (size_t i = own; i < count; i++)
        words[i] = must_strdup(arguments[i - own]);
    *workload = (Workload){bundled, words, join_masked(words)};
    for (size_t i = 0; bundled && i < own; i++) {
        if (i > 0 && !strstr(words[i], ".fa"))
            continue;
        char *path = install_find(words[i], error);
        if (!path) {
            workload_free(workload);
            return false;
        }
        free(words[i]);
        words[i] = path;
    }
    return true;
}

char *workload_name_process(pid_t pid, char text[PROCESS_TITLE_MAX], Error *error)
{
    char name[32];
    if (file_read(name, sizeof name, "/proc/%d/comm", pid))
        return text_format(text, PROCESS_TITLE_MAX, RUNNING_PROCESS_PREFIX "%d (%s)", pid, name);
    error_errno(error, "cannot watch process %d", pid);
    return NULL;
}

bool workload_of_process(Workload *workload, pid_t pid, Error *error)
{
    char text[PROCESS_TITLE_MAX];
    if (!workload_name_process(pid, text, error))
        return false;
    *workload = (Workload){.words = must_calloc(1, sizeof(char *)), .text = must_strdup(text)};
    return true;
}

char **words_expand(char *const *words, const Setting *setting, int run)
{
    size_t count = count_words((const char *const *)words);
    char **expanded = must_calloc(count + 1, sizeof *expanded);
    for (size_t i = 0; i < count; i++)
        expanded[i] = setting_expand(words[i], setting, run);
    return expanded;
}

void words_free(char **words)
{
    for (char **word = words; word && *word; word++)
        free(*word);
    free(words);
}

void workload_free(Workload *workload)
{
    words_free(workload->words);
    free(workload->text);
    *workload = (Workload){0};
}
