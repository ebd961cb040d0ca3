#include "session/job_environment.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "control/user.h"
#include "model/setting.h"

/* Besides OMP_NUM_THREADS. Without these, each runtime counts the CPUs that it may use. */
static const char *const runtime_variables[] = {
    "OPENBLAS_NUM_THREADS",   "MKL_NUM_THREADS",      "BLIS_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",    "NUMEXPR_MAX_THREADS",  "NUMBA_NUM_THREADS",
    "POLARS_MAX_THREADS",     "PYTHON_CPU_COUNT",     "GOMAXPROCS",
    "RAYON_NUM_THREADS",      "TOKIO_WORKER_THREADS", "JULIA_NUM_THREADS",
    "DOTNET_PROCESSOR_COUNT",
};

/* Programs that start copies of another, and their options for how many. */
static const struct {
    const char *names, *options;
} launchers[] = {
    {"mpirun mpiexec orterun prterun oshrun", "-np --np -n --n -c"},
    {"srun jsrun aprun", "-n --ntasks --nrs"},
    {"torchrun", "--nproc-per-node --nproc_per_node"},
    {"xargs", "-P --max-procs"},
    {"parallel", "-j -P --jobs"},
    {"pytest", "-n --numprocesses"},
};

/* The options of the launcher that `word` names, as in /usr/bin/mpirun.mpich; or NULL. */
static const char *launcher_options(const char *word)
{
    char name[32];
    const char *slash = strrchr(word, '/'), *base = slash ? slash + 1 : word;
    text_format(name, sizeof name, "%.*s", (int)strcspn(base, "."), base);
    for (size_t i = 0; *name && i < COUNT_OF(launchers); i++)
        if (text_has_word(launchers[i].names, name))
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

static int copies_in(const char *value, int threads)
{
    long long number;
    if (strcmp(value, THREADS_PLACEHOLDER) == 0 || strstr(value, "SMTMON_THREADS"))
        return threads;
    return number_parse(value, 1, THREADS_LIMIT, &number) ? (int)number : 0;
}

/* How many copies of its program the command starts. It also looks inside sh -c '...'. */
static int count_copies(const char *command, int threads)
{
    static const char separators[] = " \t\n'\"\\=;|&()";
    char *text = must_strdup(command), *rest;
    const char *options = NULL;
    int copies = 0;
    for (char *word = strtok_r(text, separators, &rest); word && !copies;
         word = strtok_r(NULL, separators, &rest)) {
        const char *value = options ? option_value(options, word) : NULL;
        if (value && !*value)
            value = strtok_r(NULL, separators, &rest);
        if (value)
            copies = copies_in(value, threads);
        else if (launcher_options(word))
            options = launcher_options(word);
    }
    free(text);
    return copies ? copies : 1;
}

/* A count that nobody chose overrides nothing that the user has set. */
char **job_environment(const char *command, JobNumbers numbers)
{
    int copies = count_copies(command, numbers.threads);
    int each = numbers.threads > copies ? numbers.threads / copies : 1;
    char **words = must_calloc(COUNT_OF(runtime_variables) + 5, sizeof *words), **next = words;
    *next++ = must_format("SMTMON_RUN=%d", numbers.run);
    *next++ = must_format("SMTMON_THREADS=%d", numbers.threads);
    if (numbers.threads_chosen || !invoker_getenv("OMP_NUM_THREADS"))
        *next++ = must_format("OMP_NUM_THREADS=%d", each);
    if (!numbers.threads_chosen)
        return words;
    for (size_t i = 0; i < COUNT_OF(runtime_variables); i++)
        *next++ = must_format("%s=%d", runtime_variables[i], each);
    const char *java = invoker_getenv("JAVA_TOOL_OPTIONS");
    *next = must_format("JAVA_TOOL_OPTIONS=%s%s-XX:ActiveProcessorCount=%d", java ? java : "",
                        java ? " " : "", each);
    return words;
}
