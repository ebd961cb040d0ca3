#include "report/objections.h"

#include <string.h>

typedef void Wording(char *text, const Study *study, const Objection *objection);

static void say_outside_cpus(char *text, const Study *study, const Objection *objection)
{
    char name[SETTING_TEXT_MAX];
    say(text,
        "at %s the job moved itself to CPUs that it was not given. Turn off its own pinning: give "
        "mpirun --bind-to none, and leave out taskset, numactl and GOMP_CPU_AFFINITY. Or run "
        "smtmon as root, which holds the job in a cpuset.",
        sentence_setting(study, &objection->group->setting, name));
}

static void say_throttled(char *text, const Study *study, const Objection *objection)
{
    char name[SETTING_TEXT_MAX];
    say(text, "a CPU quota");
    if (objection->run->context->cpu_quota > 0)
        say(text, " of %.3g CPUs", objection->run->context->cpu_quota);
    say(text,
        " throttled the job at %s, so those runs measure the quota. Raise it (docker --cpus, "
        "systemd's CPUQuota), or try only thread counts that fit it.",
        sentence_setting(study, &objection->group->setting, name));
}

static void say_false_siblings(char *text, const Study *study, const Objection *objection)
{
    (void)study;
    say(text, "%s. Compare SMT levels on bare metal; smtmon doctor tests the siblings.",
        objection->text);
}

static void say_prepare(char *text, const Study *study)
{
    if (strstr(study->first->context->command, " /dev/fd/"))
        say(text, " Only the first run can read a <(...): put it inside bash -c '...'.");
    else if (*study->first->context->prepare)
        say(text, " Make --prepare remove all that a run leaves behind.");
    else
        say(text, " If the job reuses what an earlier run left behind, remove that before each "
                  "run with --prepare, as in --prepare 'make clean'.");
}

static void say_first_run(char *text, const Study *study, const Objection *objection)
{
    say(text, "the runs did not do the same work: run %d took ", objection->run->number);
    sentence_add_value(text, objection->run->elapsed_s, QUANTITY_TIME);
    say(text, ", and later runs of the same setting ");
    sentence_add_value(text, objection->amount, QUANTITY_TIME);
    say(text, ".");
    say_prepare(text, study);
}

static void say_later_runs_failed(char *text, const Study *study, const Objection *objection)
{
    say(text,
        "only run %d worked, and all later ones failed early. See the job's messages. If it trips "
        "over the first run's output, or lacks an input that it used up, put that right before "
        "each "
        "run with --prepare, as in --prepare 'rm -f out.xz'.",
        objection->run->number);
    (void)study;
}

static void say_fixed_length(char *text, const Study *study, const Objection *objection)
{
    say(text, "every run took about %g s: in runs of fixed length, time means nothing.",
        objection->amount);
    Quantity figure = study_first_figure(study);
    const char *name = quantity_info(figure).name;
    if (figure != QUANTITY_TIME)
        say(text, " Judge by a figure from --metric, with --goal max:%s or --goal min:%s.", name,
            name);
    else
        say(text, " Capture the job's own figure and judge by that, as in --metric 'tps=tps = "
                  "([0-9.]+)' --goal max:tps.");
}

static void say_work_of(char *text, const Study *study, const Group *group)
{
    char name[SETTING_TEXT_MAX];
    say(text, "%s took ", sentence_setting(study, &group->setting, name));
    sentence_add_amount(text, group, QUANTITY_TIME, false);
    if (!isnan(group->cpu_s)) {
        say(text, " with ");
        sentence_add_value(text, group->cpu_s, QUANTITY_TIME);
        say(text, " of CPU time");
    }
}

static void say_less_work(char *text, const Study *study, const Objection *objection)
{
    say(text, "the runs did not do the same work: ");
    say_work_of(text, study, objection->other);
    say(text, ", but ");
    say_work_of(text, study, objection->group);
    say(text, ". Check the job's output at that setting.");
    say_prepare(text, study);
}

static void say_threads_ignored(char *text, const Study *study, const Objection *objection)
{
    say(text,
        "the job does not follow the thread count: it kept %.1f CPUs busy, for about as long, with "
        "%d thread%s and with %d.",
        objection->amount, objection->group->setting.threads,
        objection->group->setting.threads > 1 ? "s" : "", objection->other->setting.threads);
    if (strstr(study->first->context->command, THREADS_PLACEHOLDER))
        say(text, " Check that it reads the option that has {threads}, and that its input is large "
                  "enough to share out.");
    else
        say(text, " If it has an option for the count, put {threads} there; and unset any variable "
                  "that fixes it, such as OPENBLAS_NUM_THREADS.");
}

char *objection_say(char text[SENTENCE_MAX], const Study *study, const Objection *objection)
{
    static Wording *const wordings[] = {
        [OBJECTION_OUTSIDE_CPUS] = say_outside_cpus,
        [OBJECTION_THROTTLED] = say_throttled,
        [OBJECTION_FALSE_SIBLINGS] = say_false_siblings,
        [OBJECTION_FIRST_RUN] = say_first_run,
        [OBJECTION_FIXED_LENGTH] = say_fixed_length,
        [OBJECTION_LESS_WORK] = say_less_work,
        [OBJECTION_THREADS_IGNORED] = say_threads_ignored,
        [OBJECTION_LATER_RUNS_FAILED] = say_later_runs_failed,
    };
    wordings[objection->kind](text, study, objection);
    return text;
}
