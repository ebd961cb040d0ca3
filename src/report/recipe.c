#include "report/recipe.h"

#include <stdlib.h>
#include <string.h>

#include "base/cpuset.h"
#include "base/memory.h"
#include "base/text.h"

/* These name files that only smtmon can find, and stand in for the user's own job anyway. */
static bool is_bundled(const char *command)
{
    return strstr(command, "smtmon-workload ") == command ||
           (strstr(command, "cmp_mp ") == command && strstr(command, " -o - hpylori_"));
}

static char *job_line(const Run *run)
{
    if (!*run->command || is_bundled(run->command))
        return must_strdup("COMMAND");
    return setting_expand_quoted(run->command, &run->setting);
}

/* x86 and Arm kernels may take only "on" and "off", so a number is kept for the levels between. */
static char *switch_line(const Run *run)
{
    int smt = run->setting.smt;
    if (strcasestr(run->cpu_model, "POWER"))
        return must_format("sudo ppc64_cpu --smt=%d", smt);
    char level[16];
    text_format(level, sizeof level, "%d", smt);
    return must_format("echo %s | sudo tee /sys/devices/system/cpu/smt/control",
                       smt == 1              ? "off"
                       : smt == run->max_smt ? "on"
                                             : level);
}

/* `cpus` is NULL when the job may use every CPU that is online. */
static char *plain_line(const Run *run, const char *cpus, const char *job)
{
    char variables[80] = "";
    int threads = run->setting.threads;
    if (threads)
        text_format(variables, sizeof variables, "OMP_NUM_THREADS=%d ", threads);
    if (threads &&
        (!strstr(run->command, THREADS_PLACEHOLDER) || strstr(run->command, "SMTMON_THREADS")))
        text_append(variables, sizeof variables, "SMTMON_THREADS=%d ", threads);
    return cpus ? must_format("%staskset -c %s %s", variables, cpus, job)
                : must_format("%s%s", variables, job);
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

Recipe recipe_for(const Run *run)
{
    const Setting *setting = &run->setting;
    Recipe recipe = {0};
    bool switched = setting->method == SMT_HOTPLUG && setting->smt;
    if (switched)
        recipe.lines[recipe.count++] = switch_line(run);
    if (setting->max_freq_khz)
        recipe.lines[recipe.count++] =
            must_format("sudo cpupower frequency-set -u %.7gGHz", setting->max_freq_khz * 1e-6);

    CpuSet cpus;
    int cpu_count = cpuset_parse(&cpus, run->cpus) ? cpuset_count(&cpus) : 0;
    bool whole_machine = switched && setting->pin == PIN_NONE &&
                         (!cpu_count || cpu_count == (long long)run->cores * setting->smt);
    char *job = job_line(run);
    recipe.lines[recipe.count++] = whole_machine ? plain_line(run, NULL, job)
                                   : cpu_count   ? plain_line(run, run->cpus, job)
                                                 : smtmon_line(setting, job);
    free(job);
    if (!switched && setting->smt && !*run->cpu_model)
        recipe.lines[recipe.count++] = must_format(
            "# or, for the whole of a POWER machine: sudo ppc64_cpu --smt=%d", setting->smt);
    return recipe;
}

void recipe_free(Recipe *recipe)
{
    for (size_t i = 0; i < recipe->count; i++)
        free(recipe->lines[i]);
}
