#include "cli/doctor_checks.h"

#include "analysis/overlap.h"
#include "base/text.h"
#include "cli/doctor_load.h"
#include "cli/doctor_output.h"

static const double loop_instructions = 500e6, core_load_s = 0.35;

/* Prints the finding, and adds it to the summary. */
#define report(checkup, topic, ...)                                                                \
    do {                                                                                           \
        char finding[200];                                                                         \
        doctor_line(topic, "%s", text_format(finding, sizeof finding, __VA_ARGS__));               \
        text_append((checkup)->summary, sizeof(checkup)->summary, "; %s %s", topic, finding);      \
        fflush(stdout);                                                                            \
    } while (0)

static const char *judge(Checkup *checkup, bool right)
{
    checkup->wrong |= !right;
    return right ? "ok" : "WRONG";
}

static const Source *source_of(const Checkup *checkup, Metric metric)
{
    return &checkup->monitor->facts->metrics.source[metric];
}

/* The usable CPUs of order[first] up to order[end], but no more than `most`. */
static CpuSet usable_cpus(const Topology *topology, int first, int end, int most)
{
    CpuSet cpus = {0};
    for (int at = first; at < end && most > 0; at++) {
        const Cpu *cpu = &topology->cpus[topology->order[at]];
        if (cpu_is_usable(cpu)) {
            cpuset_add(&cpus, topology->order[at]);
            most--;
        }
    }
    return cpus;
}

/* On the last of the widest cores, since the first usually serves the interrupts. */
static CpuSet cpus_of_one_core(const Topology *topology, int most)
{
    int widest = topology_level(topology, true).most;
    CpuSet chosen = {0};
    for (int first = 0, end; first < topology->present_count; first = end) {
        end = topology_core_end(topology, first);
        CpuSet all = usable_cpus(topology, first, end, widest);
        if (cpuset_count(&all) == widest)
            chosen = usable_cpus(topology, first, end, most);
    }
    return chosen;
}

/* On as many cores as there are. */
static CpuSet cpus_far_apart(const Topology *topology, int count)
{
    CpuSet cpus = {0};
    for (int per_core = 1; per_core <= topology->max_smt; per_core++)
        for (int first = 0, end; first < topology->present_count; first = end) {
            end = topology_core_end(topology, first);
            CpuSet of_core = usable_cpus(topology, first, end, per_core);
            cpuset_for_each (cpu, &of_core)
                if (cpuset_count(&cpus) < count)
                    cpuset_add(&cpus, cpu);
        }
    return cpus;
}

static void judge_instructions(Checkup *checkup, const double *total)
{
    /* Starting the program, and interrupts, add instructions; nothing takes any away. */
    double excess = total[METRIC_INSTRUCTIONS] / loop_instructions - 1;
    double scaling_error = total[METRIC_COVERAGE_PCT] < 99.9 ? 0.1 : 0;
    if (source_of(checkup, METRIC_INSTRUCTIONS)->origin == ORIGIN_MISSING)
        report(checkup, "instructions", "not checked: %s",
               source_of(checkup, METRIC_INSTRUCTIONS)->note);
    else
        report(checkup, "instructions", "%s: %+.2f%% on a loop of %.0f million",
               judge(checkup, excess >= -0.01 - scaling_error && excess <= 0.1 + scaling_error),
               100 * excess, loop_instructions / 1e6);
}

static bool check_loop(Checkup *checkup, Error *error)
{
    CpuSet cpu = cpus_of_one_core(&checkup->monitor->topology, 1);
    LoadResult result;
    if (!doctor_run_load(checkup->monitor, &(Load){&cpu, .instructions = loop_instructions},
                         &result, error))
        return false;
    checkup->speed = loop_instructions / fmax(result.cpu_s, 0.01);
    judge_instructions(checkup, result.total.of);
    double job_s = result.total.of[METRIC_JOB_S];
    if (source_of(checkup, METRIC_JOB_S)->origin != ORIGIN_MEASURED)
        report(checkup, "CPU time", "not checked: it is estimated");
    else
        report(checkup, "CPU time", "%s: counted %.3f s, and rusage has %.3f s",
               judge(checkup, fabs(job_s - result.cpu_s) <= 0.02 + 0.2 * result.cpu_s), job_s,
               result.cpu_s);
    return true;
}

static void print_occupancy(const Checkup *checkup, int mode, const LoadResult *result,
                            double speed)
{
    const SamplerFacts *facts = checkup->monitor->facts;
    char topic[32], text[200];
    int usual = mode_check_usual(&facts->mode_check, mode);
    double by_events = mode_check_share(&facts->mode_check, mode, usual);
    double shown = result->total.of[METRIC_SMT1_PCT + mode];
    text_format(text, sizeof text, "each at %.0f%% of the speed of one", 100 * speed);
    if (!isnan(by_events))
        text_append(text, sizeof text, "; the events say SMT%d %.0f%%", 1 << usual,
                    100 * by_events);
    if (!isnan(shown) && (isnan(by_events) || facts->residency >= RESIDENCY_SWITCHES))
        text_append(text, sizeof text, "; SMT%d %.0f%% by %s", 1 << mode, shown,
                    residency_names[facts->residency]);
    doctor_line(text_format(topic, sizeof topic, "%d on one core", 1 << mode), "%s", text);
    fflush(stdout);
}

static void judge_mode_events(Checkup *checkup, int modes)
{
    const EventPlan *plan = sampler_plan(checkup->monitor->sampler);
    const ModeCheck *check = &checkup->monitor->facts->mode_check;
    char seen[100] = "";
    bool whole = true;
    for (int mode = 0; mode < modes; mode++) {
        bool known = !isnan(mode_check_share(check, mode, mode));
        if (known)
            text_append(seen, sizeof seen, "%s%d as SMT%d", *seen ? ", " : "", 1 << mode,
                        1 << mode_check_usual(check, mode));
        whole &= known;
    }
    bool guest = checkup->monitor->topology.platform.hosting == HOSTING_GUEST;
    if (!plan->modes_count)
        report(checkup, "residency events", "not checked: %s",
               event_plan_has_modes(plan) ? "they never count" : "there are none");
    else if (mode_check_contradicted(check) != NO_MODE)
        report(checkup, "residency events", "%s: threads show %s",
               guest ? "CONTRADICT the topology" : "WRONG, so not used", seen);
    else if (!whole)
        report(checkup, "residency events", "not checked: the threads were not steadily busy");
    else
        report(checkup, "residency events", "ok: threads show %s", seen);
}

/* `speed` is that of each thread, in instructions a second: first a guess, then the result. */
static bool time_threads(Checkup *checkup, CpuSet cpus, double *speed, LoadResult *result,
                         Error *error)
{
    Load load = {&cpus, .instructions = cpuset_count(&cpus) * *speed * core_load_s};
    if (!doctor_run_load(checkup->monitor, &load, result, error))
        return false;
    *speed = load.instructions / result->cpu_s;
    return true;
}

/* The loop keeps a core's units busy, so real siblings lose far more than 15%. */
static void judge_siblings(Checkup *checkup, int threads, double ratio, const char *reference)
{
    report(checkup, "siblings", "%s a core: %d run at %.0f%% of %s",
           ratio < 0.85 ? "share" : "DO NOT share", threads, 100 * ratio, reference);
    if (ratio >= 0.85)
        doctor_fix(
            "compare SMT levels on bare metal, or pin the guest's CPUs to the host's siblings");
}

/* A busy host slows any threads down, so in a guest they are compared with as many on other cores.
 * The host's load also comes and goes, so each side has several tries. */
static bool check_guest_siblings(Checkup *checkup, const CpuSet sides[2], double speed,
                                 Error *error)
{
    double best[2] = {0}, worst[2] = {INFINITY, INFINITY};
    LoadResult result;
    for (int try = 0; try < 6; try++) {
        speed /= 2; /* for a shorter load */
        if (!time_threads(checkup, sides[try % 2], &speed, &result, error))
            return false;
        best[try % 2] = fmax(best[try % 2], speed);
        worst[try % 2] = fmin(worst[try % 2], speed);
    }
    /* Sharing must show in every try, and cannot make threads faster. */
    double ratio = best[0] / best[1];
    if (ratio > 1.3 || (ratio < 0.85 && best[0] >= worst[1]))
        report(checkup, "siblings", "not checked: the host's load varied too much");
    else
        judge_siblings(checkup, cpuset_count(sides), ratio, "their speed on separate cores");
    return true;
}

static bool check_core(Checkup *checkup, Error *error)
{
    const Topology *topology = &checkup->monitor->topology;
    int widest = topology_level(topology, true).most, modes = 0;
    double alone = 0, speed = checkup->speed;
    if (widest == 1) {
        report(checkup, "siblings", "not checked: no core has two usable threads");
        return true;
    }
    for (; 1 << modes <= widest && modes < SMT_MODES; modes++) {
        LoadResult result;
        if (!time_threads(checkup, cpus_of_one_core(topology, 1 << modes), &speed, &result, error))
            return false;
        alone = modes ? alone : speed;
        print_occupancy(checkup, modes, &result, speed / alone);
    }
    judge_mode_events(checkup, modes);
    int threads = (1 << modes) / 2;
    CpuSet sides[] = {cpus_of_one_core(topology, threads), cpus_far_apart(topology, threads)};
    if (topology->platform.hosting == HOSTING_GUEST && !cpuset_equal(&sides[0], &sides[1]))
        return check_guest_siblings(checkup, sides, speed, error);
    judge_siblings(checkup, threads, speed / alone, "the speed of one");
    return true;
}

static void judge_energy_counter(Checkup *checkup, const EnergyCheck *check)
{
    if (check->agreement == ENERGY_UNCHECKED)
        report(checkup, "energy counter", "not checked: the load was too short for it");
    else
        report(checkup, "energy counter", "%s: %.0f%% of the power reading",
               check->agreement == ENERGY_AGREES ? "ok" : "WRONG, so not used", 100 * check->ratio);
}

static void judge_rise(Checkup *checkup, const Values *idle, const Values *loaded)
{
    const Monitor *monitor = checkup->monitor;
    double before = idle->of[METRIC_WATTS], after = loaded->of[METRIC_WATTS];
    double added_pct =
        loaded->of[METRIC_JOB_PCT] + loaded->of[METRIC_OTHER_PCT] - idle->of[METRIC_OTHER_PCT];
    bool rose = after > 1.05 * before;
    if (isnan(before) || isnan(after))
        report(checkup, "watts", "missing: the sensor gives no reading, or never moves");
    else if (!rose && power_shortest_run_s(sampler_power(monitor->sampler)) > 3)
        report(checkup, "watts", "not checked: the sensor is too slow");
    else if (!rose && (idle->of[METRIC_OTHER_PCT] > 25 || added_pct < 25))
        report(checkup, "watts",
               "not checked: the machine was busy, or too little of it may be used");
    else
        report(checkup, "watts", "%s: %s under load, from %.1f W to %.1f W", judge(checkup, rose),
               rose ? "rise" : "do not rise", before, after);
}

static bool check_power(Checkup *checkup, Error *error)
{
    Monitor *monitor = checkup->monitor;
    const EnergyCheck *counter = power_counter_check(sampler_power(monitor->sampler));
    CpuSet all = usable_cpus(&monitor->topology, 0, monitor->topology.present_count, CPU_LIMIT);
    LoadResult idle, loaded;
    if (source_of(checkup, METRIC_WATTS)->origin == ORIGIN_MISSING) {
        report(checkup, "watts", "not checked: %s", source_of(checkup, METRIC_WATTS)->note);
        return true;
    }
    if (!doctor_run_load(monitor, &(Load){.stop_after_s = 0.6, .settle_s = 0.25}, &idle, error) ||
        !doctor_run_load(monitor, &(Load){&all, 1e15, counter ? 1.6 : 1, 0.45}, &loaded, error))
        return false;
    judge_rise(checkup, &idle.total, &loaded.total);
    if ((counter = power_counter_check(sampler_power(monitor->sampler))))
        judge_energy_counter(checkup, counter);
    if (!isnan(loaded.total.of[METRIC_CELSIUS]))
        report(checkup, "temperature", "%.0f C under load", loaded.total.of[METRIC_CELSIUS]);
    return true;
}

bool doctor_check(Checkup *checkup, Error *error)
{
    return check_loop(checkup, error) && check_core(checkup, error) && check_power(checkup, error);
}
