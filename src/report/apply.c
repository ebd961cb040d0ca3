#include "report/apply.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/secrets.h"
#include "base/text.h"
#include "model/launcher.h"
#include "report/recipe.h"
#include "report/sentence.h"

/* The recording has no passwords. Run as it is, the job would get a wrong one or, from a shell, the
 * name of every file in the folder. */
static const char *stop_at_mask(const char *job)
{
    return secrets_were_masked(job) ? "echo 'First put the secret in place of " SECRET_MASK
                                      ", and remove this check.' >&2; exit 1\n"
                                    : "";
}

static void print_shell(FILE *out, const Run *run, const char *job)
{
    Recipe recipe = recipe_for(run);
    fprintf(out, "set -e\n%s", stop_at_mask(job));
    for (size_t i = 0; i < recipe.count; i++)
        fprintf(out, "%s\n", recipe.lines[i]);
    recipe_free(&recipe);
}

/* systemd has quoting of its own, and expands % and $ even inside it. */
static void print_unit_command(FILE *out, const char *key, const char *command)
{
    fprintf(out, "%s/bin/sh -c \"", key);
    for (; *command; command++) {
        if (strchr("%$\\\"", *command))
            fputc(strchr("%$", *command) ? *command : '\\', out);
        if ((unsigned char)*command < ' ')
            fprintf(out, "\\x%02x", *command);
        else
            fputc(*command, out);
    }
    fputs("\"\n", out);
}

/* The recording does not say as whom, or where, the job ran. */
static void print_unit_context(FILE *out)
{
    const struct passwd *user = getpwuid(getuid());
    char *folder = getcwd(NULL, 0);
    if (user && user->pw_uid)
        fprintf(out, "User=%s\n", user->pw_name);
    if (folder && !strpbrk(folder, "\n\r\\")) {
        char *escaped = must_replace(folder, "%", "%%");
        fprintf(out, "WorkingDirectory=%s\n", escaped);
        free(escaped);
    }
    free(folder);
}

static void print_systemd(FILE *out, const Run *run, const char *job)
{
    fputs("# For a service that exists, copy Environment=, CPUAffinity= and ExecStartPre= into\n"
          "# \"systemctl edit NAME\".\n"
          "[Unit]\nDescription=A job with the setting that smtmon chose\n\n[Service]\n",
          out);
    print_unit_context(out);
    char *variables = recipe_variables(run);
    if (*variables)
        fprintf(out, "Environment=%.*s\n", (int)strlen(variables) - 1, variables);
    free(variables);
    if (*recipe_client_remark(run))
        fprintf(out, "%s\n", recipe_client_remark(run));
    if (run_cpu_count(run) && !recipe_uses_whole_machine(run))
        fprintf(out, "CPUAffinity=%s\n", run->context->cpus);
    else if (run->context->setting.smt && !recipe_uses_whole_machine(run))
        fprintf(out,
                "# The file does not say which CPUs the job had. Add CPUAffinity= with %d of each\n"
                "# core's, as \"smtmon topology\" lists them.\n",
                run->context->setting.smt);
    if (*stop_at_mask(job))
        print_unit_command(out, "ExecStartPre=", stop_at_mask(job));
    Recipe machine = recipe_for_machine(run, "");
    for (size_t i = 0; i < machine.count; i++)
        print_unit_command(out, "ExecStartPre=+", machine.lines[i]);
    recipe_free(&machine);
    char *command = must_format("exec %s", job);
    print_unit_command(out, "ExecStart=", command);
    free(command);
    fputs("\n[Install]\nWantedBy=multi-user.target\n", out);
}

/* Unless they are packed, fewer threads than CPUs spread over the cores. */
static int threads_per_core(const Run *run, int cpus)
{
    int needed = run->context->cores && cpus
                     ? (cpus + run->context->cores - 1) / run->context->cores
                     : run->context->setting.smt;
    return run->context->setting.pin != PIN_COMPACT && needed < run->context->setting.smt
               ? needed
               : run->context->setting.smt;
}

static void print_slurm(FILE *out, const Run *run, const char *job)
{
    int threads = run->context->setting.threads, had = run_cpu_count(run);
    int cpus = threads && (!had || threads < had) ? threads : had;
    int ranks = launcher_ranks(run->context->command,
                               (JobNumbers){threads, .cpus = cpus, .cores = run->context->cores});
    int tasks = MAX(cpus ? MIN(ranks, cpus) : ranks, 1);
    fprintf(out, "#SBATCH --nodes=1\n#SBATCH --ntasks=%d\n", tasks);
    if (cpus)
        fprintf(out, "#SBATCH --cpus-per-task=%d\n", cpus / tasks);
    if (run->context->setting.smt)
        fprintf(out, "#SBATCH --threads-per-core=%d\n", threads_per_core(run, cpus));
    if (run->context->setting.max_freq_khz)
        fprintf(out, "#SBATCH --cpu-freq=%d\n", run->context->setting.max_freq_khz);
    if (cpus) /* some versions of srun do not inherit --cpus-per-task */
        fprintf(out, "export SRUN_CPUS_PER_TASK=%d\n", cpus / tasks);
    char *variables = recipe_variables(run);
    fprintf(out, "%s%s%s%s\n", stop_at_mask(job), variables, ranks ? "" : "srun ", job);
    free(variables);
}

const ApplyFormInfo apply_forms[APPLY_FORMS] = {
    [APPLY_SHELL] = {"shell", "#!/bin/sh\n", print_shell},
    [APPLY_SYSTEMD] = {"systemd", "", print_systemd},
    [APPLY_SLURM] = {"slurm", "#!/bin/sh\n", print_slurm},
};

bool apply_print(FILE *out, const StudyList *studies, ApplyForm form, Error *error)
{
    if (studies->count != 1)
        return error_set(
            error, "--apply needs the runs of one job on one machine, and these are %zu studies",
            studies->count);
    const Study *study = studies->items;
    const Group *choice = study_to_apply(study, study->aim.goal);
    char title[GOAL_TEXT_MAX], sentence[SENTENCE_MAX], shown[2 * SENTENCE_MAX];
    text_printable(shown, sizeof shown, sentence_of_verdict(study, study->aim.goal, sentence));
    if (!choice && study->verdicts[study->aim.goal].choice)
        return error_set(
            error,
            "nothing to apply: single runs name no winner. Record more, with --resume --repeat 3");
    if (!choice)
        return error_set(error, "nothing to apply: %s", shown);
    fprintf(out, "%s# %s%s: %s\n", apply_forms[form].first_line,
            study->flags & FLAG_SYNTHETIC ? "SYNTHETIC. " : "",
            aim_title(&study->aim, study->aim.goal, title), shown);
    char *job = recipe_job(choice->runs[0]);
    apply_forms[form].print(out, choice->runs[0], job);
    free(job);
    return (fflush(out) == 0 && !ferror(out)) || error_errno(error, "cannot write the file");
}
