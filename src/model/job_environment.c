#include "model/job_environment.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/setting.h"

/* Besides OMP_NUM_THREADS. Without these, each runtime counts the CPUs that it may use. */
static const struct {
    const char *name, *before_count;
    const char *programs; /* in a command that needs it; "" for any that names none of these */
} variables[] = {
    {"OPENBLAS_NUM_THREADS", "", NULL}, /* these five fall back on OMP_NUM_THREADS */
    {"MKL_NUM_THREADS", "", NULL},
    {"BLIS_NUM_THREADS", "", NULL},
    {"NUMEXPR_NUM_THREADS", "", NULL},
    {"NUMEXPR_MAX_THREADS", "", NULL},
    {"NUMBA_NUM_THREADS", "", "python python3"},
    {"POLARS_MAX_THREADS", "", "python python3"},
    {"PYTHON_CPU_COUNT", "", "python python3"},
    {"JULIA_NUM_THREADS", "", "julia"},
    {"DOTNET_PROCESSOR_COUNT", "", "dotnet"},
    {"JAVA_TOOL_OPTIONS", "-XX:ActiveProcessorCount=", "java mvn mvnw gradle gradlew scala sbt"},
    {"GOMAXPROCS", "", ""},
    {"RAYON_NUM_THREADS", "", ""},
    {"TOKIO_WORKER_THREADS", "", ""},
};

static int threads_of_each(const char *command, JobNumbers numbers)
{
    int copies = launcher_copies(command, numbers);
    return MAX(numbers.threads / MAX(copies, 1), 1);
}

/* A count that nobody chose overrides nothing that the user has set. */
char **job_environment(const char *command, JobNumbers numbers,
                       const char *(*inherited)(const char *name))
{
    int each = threads_of_each(command, numbers);
    char **words = must_calloc(COUNT_OF(variables) + 4, sizeof *words), **next = words;
    *next++ = must_format("SMTMON_RUN=%d", numbers.run);
    *next++ = must_format("SMTMON_THREADS=%d", numbers.threads);
    if (numbers.threads_chosen || !inherited("OMP_NUM_THREADS"))
        *next++ = must_format("OMP_NUM_THREADS=%d", each);
    for (size_t i = 0; numbers.threads_chosen && i < COUNT_OF(variables); i++) {
        const char *options = *variables[i].before_count ? inherited(variables[i].name) : NULL;
        *next++ = must_format("%s=%s%s%s%d", variables[i].name, options ? options : "",
                              options ? " " : "", variables[i].before_count, each);
    }
    return words;
}

char *job_environment_for_recipe(const char *command, JobNumbers numbers)
{
    char text[400] = "";
    int each = threads_of_each(command, numbers);
    bool in_command = strstr(command, THREADS_PLACEHOLDER), recognized = false;
    text_append(text, sizeof text, "OMP_NUM_THREADS=%d ", each);
    if (!in_command || strstr(command, "SMTMON_THREADS"))
        text_append(text, sizeof text, "SMTMON_THREADS=%d ", numbers.threads);
    for (size_t i = 0;
         !in_command && numbers.cpus && numbers.cpus != each && i < COUNT_OF(variables); i++) {
        const char *programs = variables[i].programs;
        if (programs && (*programs ? launcher_runs_one_of(programs, command) : !recognized)) {
            text_append(text, sizeof text, "%s=%s%d ", variables[i].name, variables[i].before_count,
                        each);
            recognized |= *programs != '\0';
        }
    }
    return must_strdup(text);
}
