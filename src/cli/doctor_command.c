/* smtmon doctor: what this machine can measure, why not, and what would mend that. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/live_options.h"
#include "cli/subcommands.h"
#include "control/placement.h"
#include "session/session_open.h"

#define LOOP_INSTRUCTIONS 500000000
#define QUOTED(token) #token
#define TEXT_OF(macro) QUOTED(macro)

static const char usage[] =
    "Usage: smtmon doctor\n"
    "Says what this machine can measure, why not, and the command that fixes it, and\n"
    "checks the counters against a job of known length. Paste it into a bug report.\n";

static void line(const char *topic, const char *format, ...) PRINTF_LIKE(2);
static void line(const char *topic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("  %-19s", topic);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

static void fix(const char *advice)
{
    if (*advice)
        line("", "fix: %s", advice);
}

static void print_machine(const Monitor *monitor)
{
    const Topology *topology = &monitor->topology;
    Error why_not;
    puts(PACKAGE_STRING "\n\nMachine");
    line("processor", "%s (%s)", topology->model, monitor->system.machine);
    line("kernel", "%s", monitor->system.release);
    line("topology", "%d cores, %d hardware threads, %d online; up to %d per core",
         topology->core_count, topology->present_count, topology->online_count, topology->max_smt);
    bool can_switch = placement_check(topology, 2, SMT_HOTPLUG, &why_not) &&
                      machine_can_hotplug(topology, &why_not);
    line("SMT by hotplug", "%s", can_switch ? "yes" : why_not.message);
    if (!machine_claim_shared(&why_not))
        line("state", "%s", why_not.message);
}

static void print_counters(const Sampler *sampler)
{
    static const char *const access_names[] = {
        [ACCESS_USER_MODE] = "own processes, in user mode only",
        [ACCESS_OWN_TASKS] = "own processes",
        [ACCESS_CPU_WIDE] = "the whole machine",
    };
    const EventPlan *plan = sampler_plan(sampler);
    const Pmu *pmu = &plan->pmu;
    char text[400];
    puts("\nCounters");
    line("permission", "%s",
         pmu->access ? access_names[pmu->access] : pmu_refusal(pmu, text, sizeof text));
    fix(pmu_access_fix(pmu));
    if (!pmu->has_hardware) {
        line("PMU", "no PMU: the kernel has found no hardware counters");
        fix("use bare metal, or give the VM a PMU (QEMU: -cpu host,pmu=on)");
    } else {
        line("PMU", "present%s%s", *pmu->name ? ": " : "", pmu->name);
    }
    if (plan->profile)
        line("profile", "%s", plan->profile->name);
    for (int group = SOFTWARE_GROUP + 1; group < plan->group_count; group++) {
        text[0] = '\0';
        for (const PlannedEvent *event = plan->events; event < plan->events + plan->event_count;
             event++)
            if (event->group == group)
                text_append(text, sizeof text, "%s%s=%#llx", *text ? " " : "", event->name,
                            (unsigned long long)event->code.config);
        line(plan->group_count > 2 ? "multiplexed group" : "one group", "%s", text);
    }
    if (event_plan_find(plan, COUNTER_MODE_CYCLES) || event_plan_find(plan, COUNTER_ALONE))
        line("SMT mode events", "%s", plan->modes_count ? "count" : "open, but never count");
    if (plan->profile)
        line("region counters", "%s", plan->regions_fit ? "yes" : "only with --region-counters");
}

static void print_metrics(const Sampler *sampler)
{
    char sensors[8192];
    puts("\nMetrics");
    for (Metric metric = 0; metric < METRIC_PROGRESS_PCT; metric++) {
        const Source *source = &sampler_facts(sampler)->metrics.source[metric];
        line(metric_info(&sampler_facts(sampler)->metrics, metric).column, "%s: %s",
             origin_names[source->origin], source->note);
    }
    fix(power_fix(sampler_power(sampler)));
    if (*power_list(sampler_power(sampler), sensors, sizeof sensors))
        printf("\nPower sensors, for --power\n%s\n", sensors);
}

/* False when the counters are wrong. */
static bool print_check(const Session *session)
{
    const Run *run = &session->driver.snapshot->run;
    const Sampler *sampler = session->monitor.sampler;
    double counted = run->total.of[METRIC_INSTRUCTIONS], job_s = run->total.of[METRIC_JOB_S];
    double accounted_s = run->user_s + run->sys_s;
    /* Starting the program, and interrupts, add instructions; nothing takes any away. */
    double scaling_error = run->flags & FLAG_MULTIPLEXED ? 0.1 : 0;
    bool count_right = counted >= (0.99 - scaling_error) * LOOP_INSTRUCTIONS &&
                       counted <= (1.1 + scaling_error) * LOOP_INSTRUCTIONS;
    bool time_right = fabs(job_s - accounted_s) <= 0.02 + 0.2 * accounted_s;
    bool has_count = metric_present(&sampler_facts(sampler)->metrics, METRIC_INSTRUCTIONS);
    bool has_time = sampler_facts(sampler)->metrics.source[METRIC_JOB_S].origin == ORIGIN_MEASURED;
    if (has_count)
        line("instructions", "%s: counted %.0f, %+.2f%%", count_right ? "ok" : "WRONG", counted,
             100 * (counted / LOOP_INSTRUCTIONS - 1));
    else
        line("instructions", "not checked: %s",
             sampler_facts(sampler)->metrics.source[METRIC_INSTRUCTIONS].note);
    if (has_time)
        line("CPU time", "%s: counted %.3f s, and rusage has %.3f s", time_right ? "ok" : "WRONG",
             job_s, accounted_s);
    else
        line("CPU time", "not checked: it is estimated");
    return (time_right || !has_time) && (count_right || !has_count);
}

static void show_nothing(Frontend *self, const Snapshot *snapshot)
{
    (void)self, (void)snapshot;
}

int doctor_main(int argc, char **argv)
{
    if (argc > 1)
        return subcommand_usage(usage, argv[1]);
    const char *words[] = {
        "doctor",    "--record", "/dev/null", "--job",          "count-loop",
        "--threads", "1",        "--",        "--instructions", TEXT_OF(LOOP_INSTRUCTIONS),
        NULL};
    Error error;
    Options options;
    Session *session = must_calloc(1, sizeof *session);
    Frontend silent = {{{.fd = -1}, {.fd = -1}}, .show = show_nothing};
    int quit_signal = 0;
    bool ran =
        live_options_parse(&options, MODE_JOB, COUNT_OF(words) - 1, (char **)words, &error) &&
        session_open(session, &options, MODE_JOB, true, &error) &&
        loop_run(&session->driver, &silent, &quit_signal, &error);
    if (ran && session->driver.snapshot->run.exit_status != 0)
        ran = error_set(&error, "the count-loop job did not finish");
    if (session->driver.snapshot) {
        print_machine(&session->monitor);
        print_counters(session->monitor.sampler);
        print_metrics(session->monitor.sampler);
        puts("\nCheck against a loop of " TEXT_OF(LOOP_INSTRUCTIONS) " instructions");
    }
    fflush(stdout);
    int status = ran ? !print_check(session) : error_print(&error, EXIT_FAILURE);
    session_end(session, &error);
    session_close(session, &error);
    live_options_free(&options);
    free(session);
    return status;
}
