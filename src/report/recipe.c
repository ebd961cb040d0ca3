#include "report/recipe.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/bundled_job.h"
#include "model/job_environment.h"

/* A bundled job names files that only smtmon can find, and of a running process only the pid and
 * the name are known. A user's own command would have its parenthesis quoted. */
static bool can_be_repeated(const char *command)
{
    return *command && !bundled_job_matches(command) &&
           fnmatch(RUNNING_PROCESS_PREFIX "[1-9]* (*)", command, 0) != 0;
}

char *recipe_job(const Run *run)
{
    const RunContext *context = run->context;
    return can_be_repeated(context->command)
               ? setting_expand_quoted(context->command, &context->setting)
               : must_strdup("COMMAND");
}

/* x86 and Arm kernels may take only "on" and "off", so a number is kept for the levels between. */
static char *switch_line(const Run *run, const char *sudo)
{
    int smt = run->context->setting.smt;
    if (strcasestr(run->context->cpu_model, "POWER"))
        return must_format("%sppc64_cpu --smt=%d", sudo, smt);
    char level[16];
    text_format(level, sizeof level, "%d", smt);
    return must_format("echo %s | %stee /sys/devices/system/cpu/smt/control",
                       smt == 1                       ? "off"
                       : smt == run->context->max_smt ? "on"
                                                      : level,
                       sudo);
}

char *recipe_variables(const Run *run)
{
    JobNumbers numbers = {run->context->setting.threads, .cpus = run_cpu_count(run),
                          .cores = run->context->cores};
    return numbers.threads ? job_environment_for_recipe(run->context->command, numbers)
                           : must_strdup("");
}

/* `cpus` is NULL when the job may use every CPU that is online. */
static char *plain_line(const Run *run, const char *cpus, const char *job)
{
    char *variables = recipe_variables(run);
    char *line = cpus ? must_format("%staskset -c %s %s", variables, cpus, job)
                      : must_format("%s%s", variables, job);
    free(variables);
    return line;
}

/* Where the CPUs were not recorded, smtmon can work them out again. */
static char *smtmon_line(const Setting *setting, const char *job)
{
    char options[80] = "";
    char value[DIMENSION_TEXT_MAX];
    const Dimension placing[] = {DIMENSION_SMT, DIMENSION_THREADS, DIMENSION_PIN};
    for (const Dimension *each = placing; each < placing + COUNT_OF(placing); each++)
        if (setting_get(setting, *each))
            text_append(options, sizeof options, " --%s %s", dimension_info(*each)->name,
                        dimension_text(*each, setting_get(setting, *each), value));
    return must_format("smtmon%s -- %s", options, job);
}

static bool is_switched(const Setting *setting)
{
    return setting->method == SMT_HOTPLUG && setting->smt;
}

bool recipe_uses_whole_machine(const Run *run)
{
    int count = run_cpu_count(run);
    return is_switched(&run->context->setting) && run->context->setting.pin == PIN_NONE &&
           (!count || count == (long long)run->context->cores * run->context->setting.smt);
}

const char *recipe_client_remark(const Run *run)
{
    const char *cpus = run->context->client_cpus;
    return *cpus && strcmp(cpus, "none") != 0 && run_cpu_count(run)
               ? "# The client's cores are left out. Add them if no client will run here."
               : "";
}

Recipe recipe_for_machine(const Run *run, const char *sudo)
{
    Recipe recipe = {0};
    if (is_switched(&run->context->setting))
        recipe.lines[recipe.count++] = switch_line(run, sudo);
    if (run->context->setting.max_freq_khz)
        recipe.lines[recipe.count++] = must_format("%scpupower frequency-set -u %.7gGHz", sudo,
                                                   run->context->setting.max_freq_khz * 1e-6);
    return recipe;
}

Recipe recipe_for(const Run *run)
{
    const Setting *setting = &run->context->setting;
    Recipe recipe = recipe_for_machine(run, "sudo ");
    char *job = recipe_job(run);
    if (*recipe_client_remark(run))
        recipe.lines[recipe.count++] = must_strdup(recipe_client_remark(run));
    /* Without a level or a placement, there is nothing to confine. */
    bool unconfined = recipe_uses_whole_machine(run) ||
                      (!run_cpu_count(run) && !setting->smt && setting->pin == PIN_NONE);
    recipe.lines[recipe.count++] = unconfined           ? plain_line(run, NULL, job)
                                   : run_cpu_count(run) ? plain_line(run, run->context->cpus, job)
                                                        : smtmon_line(setting, job);
    free(job);
    if (!is_switched(setting) && setting->smt && !*run->context->cpu_model)
        recipe.lines[recipe.count++] = must_format(
            "# or, for the whole of a POWER machine: sudo ppc64_cpu --smt=%d", setting->smt);
    return recipe;
}

void recipe_free(Recipe *recipe)
{
    for (size_t i = 0; i < recipe->count; i++)
        free(recipe->lines[i]);
}
