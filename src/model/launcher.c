#include "model/launcher.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "model/setting.h"

#define MPI_LAUNCHERS "mpirun mpiexec orterun prterun oshrun"

/* Programs that start copies of another, and their options for how many. */
static const struct {
    const char *names, *options;
    bool starts_ranks; /* under Slurm, each copy needs a task of its own */
} launchers[] = {
    {MPI_LAUNCHERS, "-np --np -n --n -c -N -npernode --npernode -ppn", true},
    {"srun jsrun aprun", "-n --ntasks --nrs", true},
    {"torchrun", "--nproc-per-node --nproc_per_node", false},
    {"xargs", "-P --max-procs", false},
    {"parallel", "-j -P --jobs", false},
    {"pytest", "-n --numprocesses", false},
};

static const char separators[] = " \t\n'\"\\=;|&()";

/* Whether `word` is one of the programs, also as in /usr/bin/mpirun.mpich. */
static bool names_one_of(const char *programs, const char *word)
{
    char name[32];
    const char *slash = strrchr(word, '/'), *base = slash ? slash + 1 : word;
    text_format(name, sizeof name, "%.*s", (int)strcspn(base, "."), base);
    return *name && text_has_word(programs, name);
}

/* NULL unless `word` is a launcher. */
static const char *launcher_options(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(launchers); i++)
        if (names_one_of(launchers[i].names, word))
            return launchers[i].options;
    return NULL;
}

/* Where the value begins if `word` is one of the options, as in -P4; "" if it is the next word. */
static const char *option_value(const char *options, const char *word)
{
    char name[32];
    if (text_has_word(options, word))
        return "";
    return text_has_word(options, text_format(name, sizeof name, "%.2s", word)) ? word + 2 : NULL;
}

bool launcher_runs_one_of(const char *programs, const char *command)
{
    char *text = must_strdup(command), *rest = text;
    bool found = false;
    for (const char *word; !found && (word = strsep(&rest, separators));)
        found = names_one_of(programs, word);
    free(text);
    return found;
}

static bool starts_ranks(const char *command)
{
    for (size_t i = 0; i < COUNT_OF(launchers); i++)
        if (launchers[i].starts_ranks && launcher_runs_one_of(launchers[i].names, command))
            return true;
    return false;
}

/* The command, followed by the first line that starts ranks in a shell script among its first
 * words. The caller frees it. */
static char *with_script(const char *command)
{
    enum { WORDS_TRIED = 8, SCRIPT_MAX = 1 << 16 };
    char *words = must_strdup(command), *script = must_calloc(SCRIPT_MAX, 1), *rest;
    char *word = strtok_r(words, separators, &rest);
    struct stat status;
    for (int i = 0; word && i < WORDS_TRIED; i++, word = strtok_r(NULL, separators, &rest)) {
        /* Only a plain file is read, since reading a pipe or a device takes its data. */
        if (stat(word, &status) == 0 && status.st_size > 0 && status.st_size < SCRIPT_MAX &&
            S_ISREG(status.st_mode) && file_read(script, SCRIPT_MAX, "%s", word) &&
            (strncmp(script, "#!", 2) == 0 || fnmatch("*.*sh", word, 0) == 0))
            break;
        script[0] = '\0';
    }
    char *lines = must_replace(script, "\\\n", " "), *line = strtok_r(lines, "\n", &rest);
    while (line && (line[strspn(line, " \t")] == '#' || !starts_ranks(line)))
        line = strtok_r(NULL, "\n", &rest);
    char *joined = must_format("%s;%s", command, line ? line : "");
    free(lines);
    free(script);
    free(words);
    return joined;
}

/* Where the command is given the count, a variable such as $1 is taken to hold it. */
static int copies_in(const char *value, const char *command, int threads)
{
    long long number;
    if (strcmp(value, THREADS_PLACEHOLDER) == 0 || strstr(value, "SMTMON_THREADS") ||
        (*value == '$' && !strstr(value, "OMP_NUM_THREADS") &&
         strstr(command, THREADS_PLACEHOLDER)))
        return threads;
    return number_parse(value, 1, THREADS_LIMIT, &number) ? (int)number : 0;
}

/* What mpirun starts when it is not told how many. */
static int default_ranks(const char *command, JobNumbers numbers)
{
    if (!launcher_runs_one_of(MPI_LAUNCHERS, command) || strstr(command, "ppr:"))
        return 0;
    return strstr(command, "-use-hwthread-cpus") ? numbers.cpus : MIN(numbers.cores, numbers.cpus);
}

/* `text` is with_script(command), which this cuts into words. */
static int count_copies(char *text, const char *command, JobNumbers numbers)
{
    char *rest;
    const char *options = NULL;
    int copies = 0, by_default = default_ranks(text, numbers);
    for (char *word = strtok_r(text, separators, &rest); word && !copies;
         word = strtok_r(NULL, separators, &rest)) {
        const char *value = options ? option_value(options, word) : NULL;
        if (value && !*value)
            value = strtok_r(NULL, separators, &rest);
        by_default = value ? 0 : by_default;
        if (value)
            copies = copies_in(value, command, numbers.threads);
        else if (launcher_options(word))
            options = launcher_options(word);
    }
    return copies ? copies : by_default;
}

int launcher_copies(const char *command, JobNumbers numbers)
{
    char *text = with_script(command);
    int copies = count_copies(text, command, numbers);
    free(text);
    return copies;
}

int launcher_ranks(const char *command, JobNumbers numbers)
{
    char *text = with_script(command);
    bool has_ranks = starts_ranks(text);
    int copies = count_copies(text, command, numbers);
    free(text);
    return !has_ranks ? 0 : copies ? copies : MAX(numbers.cpus, 1);
}
