/* smtmon doctor: what this machine can measure, why not, and what would mend that. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/option_table.h"
#include "base/text.h"
#include "cli/doctor_checks.h"
#include "cli/doctor_output.h"
#include "cli/subcommands.h"
#include "control/machine.h"
#include "control/placement.h"

static const char usage[] =
    "Usage: smtmon doctor\n"
    "Says what this machine can measure, why not, and the command that fixes it. Checks the\n"
    "counters, the siblings and the power sensor against known loads, for a few seconds.\n"
    "Ends with one line to paste into a report. Exits with 1 if a figure is wrong.\n";

static void print_quota(const Quota *quota)
{
    if (isnan(quota->cpus)) {
        doctor_line("CPU quota", "none");
        return;
    }
    doctor_line("CPU quota", "%g CPUs, which limits every run; set in %s", quota->cpus,
                quota->folder);
    doctor_fix("to measure the machine, lift the quota, as with docker --cpuset-cpus for --cpus");
}

static void print_machine(const Monitor *monitor)
{
    const Topology *topology = &monitor->topology;
    Error why_not;
    puts(PACKAGE_STRING "\n\nMachine");
    doctor_line("processor", "%s (%s)", topology->model, monitor->system.machine);
    doctor_line("kernel", "%s", monitor->system.release);
    doctor_line("topology", "%d cores, %d hardware threads, %d online; up to %d per core",
                topology->core_count, topology->present_count, topology->online_count,
                topology->max_smt);
    doctor_line("hypervisor", "%s",
                *topology->platform.hypervisor ? topology->platform.hypervisor : "none");
    print_quota(&monitor->quota);
    bool can_switch = placement_check(topology, 2, SMT_HOTPLUG, &why_not) &&
                      machine_can_hotplug(topology, &why_not);
    doctor_line("SMT by hotplug", "%s", can_switch ? "yes" : why_not.message);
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
    doctor_line("permission", "%s",
                pmu->access ? access_names[pmu->access] : pmu_refusal(pmu, text, sizeof text));
    doctor_fix(pmu_access_fix(pmu));
    if (!pmu->has_hardware) {
        doctor_line("PMU", "no PMU: the kernel has found no hardware counters");
        doctor_fix("use bare metal, or give the VM a PMU (QEMU: -cpu host,pmu=on)");
    } else {
        doctor_line("PMU", "present%s%s", *pmu->name ? ": " : "", pmu->name);
    }
    if (plan->profile)
        doctor_line("profile", "%s", plan->profile->name);
    for (int group = SOFTWARE_GROUP + 1; group < plan->group_count; group++) {
        text[0] = '\0';
        for (const PlannedEvent *event = plan->events; event < plan->events + plan->event_count;
             event++)
            if (event->group == group)
                text_append(text, sizeof text, "%s%s=%#llx", *text ? " " : "", event->name,
                            (unsigned long long)event->code.config);
        doctor_line(plan->group_count > 2 ? "multiplexed group" : "one group", "%s", text);
    }
    if (event_plan_has_modes(plan))
        doctor_line("SMT mode events", "%s",
                    plan->modes_count ? "count" : "open, but have not counted yet");
    if (plan->profile)
        doctor_line("region counters", "%s",
                    plan->regions_fit ? "yes" : "only with --region-counters");
}

static void print_metrics(const Sampler *sampler)
{
    char sensors[8192];
    puts("\nMetrics");
    for (Metric metric = 0; metric < METRIC_PROGRESS_PCT; metric++) {
        const Source *source = &sampler_facts(sampler)->metrics.source[metric];
        doctor_line(metric_info(&sampler_facts(sampler)->metrics, metric).column, "%s: %s",
                    origin_names[source->origin], source->note);
        if (metric == METRIC_JOULES)
            doctor_fix(power_fix(sampler_power(sampler)));
    }
    if (*power_list(sampler_power(sampler), sensors, sizeof sensors))
        printf("\nPower sensors, for --power\n%s", sensors);
}

static void begin_summary(Checkup *checkup)
{
    const Monitor *monitor = checkup->monitor;
    const Topology *topology = &monitor->topology;
    const Profile *profile = sampler_plan(monitor->sampler)->profile;
    text_format(checkup->summary, sizeof checkup->summary,
                PACKAGE_STRING "; %s; %d core%s, SMT%d; Linux %s; %s; profile %s", topology->model,
                topology->core_count, topology->core_count > 1 ? "s" : "", topology->max_smt,
                monitor->system.release,
                *topology->platform.hypervisor ? topology->platform.hypervisor : "bare metal",
                profile ? profile->name : "none");
    if (!isnan(monitor->quota.cpus))
        text_append(checkup->summary, sizeof checkup->summary, "; CPU quota %g",
                    monitor->quota.cpus);
}

static int examine(Monitor *monitor)
{
    Error error;
    Checkup checkup = {.monitor = monitor};
    print_machine(monitor);
    print_counters(monitor->sampler);
    begin_summary(&checkup);
    puts("\nChecks");
    fflush(stdout);
    bool ran = machine_claim_shared(&error) && doctor_check(&checkup, &error);
    print_metrics(monitor->sampler); /* after the checks, which can change a source */
    printf("\nPaste this line into a report:\n%s\n", checkup.summary);
    fflush(stdout);
    return ran ? checkup.wrong : error_print(&error, EXIT_FAILURE);
}

int doctor_main(int argc, char **argv)
{
    Error misuse;
    if (!option_table_parse(&(OptionTable){"smtmon doctor", usage, .takes_no_words = true}, NULL,
                            argc, argv, &misuse))
        return error_print(&misuse, EXIT_USAGE);
    Error error;
    Options options = {.user = invoker_find()};
    Monitor *monitor = must_calloc(1, sizeof *monitor);
    int status = monitor_open(monitor, &options, MODE_JOB, true, &error)
                     ? examine(monitor)
                     : error_print(&error, EXIT_FAILURE);
    monitor_close(monitor, &error);
    free(monitor);
    return status;
}
