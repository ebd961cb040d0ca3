/* Writes a SYNTHETIC recording of a machine of any shape, whose cores behave like the POWER9's in
 * "SMT profiling with Debian and perf" (Raptor Computing Systems wiki). data/README.md says which
 * figures are the article's. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/tick_sum.h"
#include "base/memory.h"
#include "base/number.h"
#include "model/snapshot.h"
#include "record/rows.h"

static const char usage[] =
    "Usage: synthesize FILE.csv full|bare CORES THREADS_PER_CORE INTERVAL_MS SMT:THREADS...\n"
    "A bare machine has no counters and no power sensor.\n";

/* By SMT mode, with every core in it. Prefetches are per second of one thread. */
static const struct {
    double seconds, ipc, ghz, icache, dcache, watts;
} modes[SMT_MODES] = {
    {1.46, 1.33, 3.741, 137357, 34779, 130},
    {0.97, 1.04, 3.676, 24240, 11890, 133},
    {0.70, 0.74, 3.610, 7603, 11768, 131},
    {0.70, 0.37, 3.610, 3800, 5900, 131}, /* POWER9 has no SMT8: half of SMT4 for each thread */
};
static const double idle_watts = 32, busy_share = 0.965, article_cores = 8;

typedef struct {
    Topology topology;
    MetricSet metrics;
    Sample sample;
    int cores, smt;
    double interval_s;
    FILE *samples, *runs;
    CsvOut out;
} Machine;

/* From -1 to 1, and the same on every host. */
static double noise(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (double)(state >> 8) / (1 << 23) - 1;
}

static int mode_of(int threads)
{
    return threads > 4 ? 3 : threads > 2 ? 2 : threads - 1;
}

static void describe_machine(Machine *machine, bool bare)
{
    static const Metric everywhere[] = {METRIC_JOB_PCT,  METRIC_OTHER_PCT,  METRIC_JOB_S,
                                        METRIC_SWITCHES, METRIC_MIGRATIONS, METRIC_FAULTS};
    static const Metric with_hardware[] = {
        METRIC_CYCLES, METRIC_INSTRUCTIONS,      METRIC_IPC,   METRIC_ICACHE_PREFETCHES,
        METRIC_GHZ,    METRIC_DCACHE_PREFETCHES, METRIC_WATTS, METRIC_JOULES,
        METRIC_CELSIUS};
    MetricSet *metrics = &machine->metrics;
    metrics->count = METRIC_FIRST_EXTRA;
    metric_set_source(metrics, METRIC_PROGRESS_PCT, ORIGIN_MEASURED, "");
    for (size_t i = 0; i < COUNT_OF(everywhere); i++)
        metric_set_source(metrics, everywhere[i], ORIGIN_MEASURED, "");
    for (size_t i = 0; !bare && i < COUNT_OF(with_hardware); i++)
        metric_set_source(metrics, with_hardware[i], ORIGIN_MEASURED, "");
    for (int mode = 0; mode <= mode_of(machine->smt); mode++)
        metric_set_source(metrics, METRIC_SMT1_PCT + mode, ORIGIN_MEASURED, "");
    machine->sample.residency = bare ? RESIDENCY_ESTIMATE : RESIDENCY_MODE_EVENTS;

    int count = machine->cores * machine->smt;
    topology_init(&machine->topology, count);
    for (int cpu = 0; cpu < count; cpu++)
        machine->topology.cpus[cpu] = (Cpu){.present = true, .core = cpu / machine->smt};
    machine->sample.cpu = must_calloc((size_t)count, sizeof(Values));
}

/* `active` threads of the core run the job; `mine` says whether this is one of them. */
static void make_cpu(Values *values, int active, bool mine, double interval_s)
{
    double *of = values->of;
    int mode = mode_of(mine ? active : 1);
    double share = mine ? busy_share + (1 - busy_share) * noise() : 0, job_s = share * interval_s;
    of[METRIC_JOB_PCT] = 100 * share;
    of[METRIC_OTHER_PCT] = fmin(1 - share, 0.02) * 50 * (1 + noise());
    of[METRIC_JOB_S] = job_s;
    of[METRIC_CYCLES] = round(modes[mode].ghz * (1 + 0.003 * noise()) * 1e9 * job_s);
    of[METRIC_INSTRUCTIONS] = round(of[METRIC_CYCLES] * modes[mode].ipc * (1 + 0.03 * noise()));
    of[METRIC_ICACHE_PREFETCHES] = round(modes[mode].icache * (1 + 0.1 * noise()) * job_s);
    of[METRIC_DCACHE_PREFETCHES] = round(modes[mode].dcache * (1 + 0.1 * noise()) * job_s);
    of[METRIC_SWITCHES] = round(115 * (1 + 0.3 * noise()) * job_s);
    of[METRIC_MIGRATIONS] = round(9.5 * (1 + noise()) * job_s);
    of[METRIC_FAULTS] = round(11.4 * (1 + noise()) * job_s);
    double alone = mode ? 1 + noise() : 0;
    for (int i = 0; i < SMT_MODES; i++)
        of[METRIC_SMT1_PCT + i] = !mine ? NAN : i == mode ? 100 - alone : i ? 0 : alone;
}

static void finish_values(const Machine *machine, Values *values)
{
    values->of[METRIC_IPC] = values->of[METRIC_INSTRUCTIONS] / values->of[METRIC_CYCLES];
    values->of[METRIC_GHZ] = values->of[METRIC_CYCLES] / values->of[METRIC_JOB_S] * 1e-9;
    for (int metric = 0; metric < METRIC_LIMIT; metric++)
        if (!metric_present(&machine->metrics, metric))
            values->of[metric] = NAN;
}

static void add_to_total(Machine *machine, const Values *values)
{
    for (int metric = 0; metric < METRIC_FIRST_EXTRA; metric++) {
        bool is_mode = metric >= METRIC_SMT1_PCT && metric <= METRIC_SMT8_PCT;
        double weight = is_mode ? values->of[METRIC_JOB_S]
                        : metric_info(&machine->metrics, metric).is_count
                            ? 1
                            : 1.0 / machine->topology.online_count;
        value_add(&machine->sample.total.of[metric], weight * values->of[metric]);
    }
}

static int threads_on_core(const Machine *machine, int threads, int core)
{
    return threads / machine->cores + (core < threads % machine->cores);
}

static void make_tick(Machine *machine, int threads, double seconds)
{
    Sample *sample = &machine->sample;
    double *total = sample->total.of, watts = 0;
    values_clear(&sample->total);
    for (int cpu = 0; cpu < machine->topology.cpu_limit; cpu++) {
        int active = threads_on_core(machine, threads, cpu / machine->smt);
        if (cpu % machine->smt == 0)
            watts += (active ? modes[mode_of(active)].watts : idle_watts) / article_cores;
        if (!machine->topology.cpus[cpu].online)
            continue;
        values_clear(&sample->cpu[cpu]);
        make_cpu(&sample->cpu[cpu], active, cpu % machine->smt < active, sample->interval_s);
        finish_values(machine, &sample->cpu[cpu]);
        add_to_total(machine, &sample->cpu[cpu]);
    }
    for (int mode = 0; mode < SMT_MODES; mode++)
        total[METRIC_SMT1_PCT + mode] /= total[METRIC_JOB_S];
    total[METRIC_WATTS] = watts * (1 + 0.02 * noise());
    total[METRIC_JOULES] = total[METRIC_WATTS] * sample->interval_s;
    total[METRIC_CELSIUS] = round(30 + watts * article_cores / machine->cores / 4);
    total[METRIC_PROGRESS_PCT] = 100 * sample->time_s / seconds;
    finish_values(machine, &sample->total);
}

static void emit(Machine *machine, FILE *file)
{
    fwrite(machine->out.bytes, 1, machine->out.size, file);
    machine->out.size = 0;
}

static void write_run_row(Machine *machine, Setting setting, const TickSum *sum)
{
    bool bare = !metric_present(&machine->metrics, METRIC_WATTS);
    RunRow run;
    run_clear(&run);
    tick_sum_totals(sum, &run.figures.total);
    run.number = machine->sample.run;
    run.context.setting = setting;
    run.exit_status = 0;
    run.flags = FLAG_SYNTHETIC;
    run.elapsed_s = machine->sample.time_s;
    run.figures.user_s = run.figures.total.of[METRIC_JOB_S];
    run.figures.sys_s = run.figures.waiting_s = run.figures.blocked_s = 0;
    run.figures.idle_watts = bare ? NAN : idle_watts * machine->cores / article_cores;
    run.context.residency = machine->sample.residency;
    run.context.format_version = FORMAT_VERSION;
    run.context.cores = machine->cores;
    run.context.max_smt = machine->smt;
    run.context.hardware_threads = machine->topology.cpu_limit;
    run.context.command = "cmp_mp --engine byte -l 12 -j {threads}";
    run.context.host = "synthetic";
    run.context.cpu_model = "POWER9 (synthetic)";
    run.context.power_source = bare ? "" : "synthetic";
    run.context.missing = bare ? "No counters or power: this synthetic machine has neither." : "";
    rows_run(&machine->out, &run, &machine->metrics);
    emit(machine, machine->runs);
}

static void write_run(Machine *machine, Setting setting)
{
    for (int cpu = 0; cpu < machine->topology.cpu_limit; cpu++)
        machine->topology.cpus[cpu].online = cpu % machine->smt < setting.smt;
    topology_index(&machine->topology);
    double speed = 0;
    for (int core = 0; core < machine->cores && core < setting.threads; core++)
        speed += 1 / modes[mode_of(threads_on_core(machine, setting.threads, core))].seconds;
    double seconds = machine->cores / speed * (1 + 0.002 * noise());

    Sample *sample = &machine->sample;
    TickSum sum = {0};
    sample->run++;
    sample->smt = setting.smt;
    sample->threads = setting.threads;
    sample->time_s = 0;
    for (long left = lround(fmax(seconds / machine->interval_s, 1)); left > 0; left--) {
        sample->interval_s = left > 1 ? machine->interval_s : seconds - sample->time_s;
        sample->time_s += sample->interval_s;
        make_tick(machine, setting.threads, seconds);
        tick_sum_add(&sum, sample);
        rows_sample(&machine->out, sample, &machine->topology, &machine->metrics, "SYNTHETIC");
        emit(machine, machine->samples);
    }
    write_run_row(machine, setting, &sum);
}

static _Noreturn void refuse(void)
{
    fputs(usage, stderr);
    exit(EXIT_USAGE);
}

static int count_from(const char *text, int limit)
{
    long long value;
    if (!text || !number_parse(text, 1, limit, &value))
        refuse();
    return (int)value;
}

static FILE *start_file(Machine *machine, const char *samples_path, RecordingPart part)
{
    char *path = recording_path(samples_path, part);
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    free(path);
    rows_header(&machine->out, part, &machine->metrics);
    emit(machine, file);
    return file;
}

int main(int argc, char **argv)
{
    static Machine machine;
    if (argc < 7)
        refuse();
    machine.smt = count_from(argv[4], 8);
    machine.cores = count_from(argv[3], CPU_LIMIT / machine.smt);
    machine.interval_s = count_from(argv[5], 10000) * 1e-3;
    describe_machine(&machine, strcmp(argv[2], "bare") == 0);
    machine.samples = start_file(&machine, argv[1], PART_SAMPLES);
    machine.runs = start_file(&machine, argv[1], PART_RUNS);
    for (int i = 6; i < argc; i++) {
        char *rest = argv[i];
        int smt = count_from(strsep(&rest, ":"), machine.smt);
        write_run(&machine,
                  (Setting){smt, SMT_HOTPLUG, .threads = count_from(rest, smt * machine.cores)});
    }
    return fclose(machine.samples) || fclose(machine.runs);
}
