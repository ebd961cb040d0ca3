#include "tests/report/synthetic.h"

#include <stdio.h>
#include <stdlib.h>

#include "analysis/tick_sum.h"
#include "base/memory.h"
#include "record/rows.h"

static const MetricSet metrics = {.count = METRIC_FIRST_EXTRA};

static void flush(CsvOut *out, FILE *file)
{
    fwrite(out->bytes, 1, out->size, file);
    out->size = 0;
}

static void set_counts(Values *values, double cycles)
{
    values_clear(values);
    values->of[METRIC_JOB_PCT] = 99;
    values->of[METRIC_OTHER_PCT] = 1;
    values->of[METRIC_CYCLES] = cycles;
    values->of[METRIC_INSTRUCTIONS] = 2 * cycles;
    values->of[METRIC_IPC] = 2;
    values->of[METRIC_DCACHE_PREFETCHES] = floor(cycles / 1e4);
}

static void fill_tick(Sample *sample, const Topology *topology, int tick)
{
    double cycles = 0;
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++) {
        set_counts(&sample->cpu[cpu], synthetic_cycles(sample->run, tick, cpu));
        cycles += topology->cpus[cpu].online ? sample->cpu[cpu].of[METRIC_CYCLES] : 0;
    }
    set_counts(&sample->total, cycles);
    sample->total.of[METRIC_JOULES] = 10;
    sample->total.of[METRIC_WATTS] = 10 / SYNTHETIC_INTERVAL_S;
    sample->time_s = tick * SYNTHETIC_INTERVAL_S;
}

static void write_run(FILE *const *files, Topology *topology, int number, int ticks)
{
    CsvOut out = {0};
    Sample sample = {number, synthetic_smt(number), .interval_s = SYNTHETIC_INTERVAL_S,
                     .cpu = must_calloc((size_t)topology->cpu_limit, sizeof(Values))};
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++)
        topology->cpus[cpu] = (Cpu){true, .online = cpu % 4 < sample.smt, .core = cpu / 4};
    topology_index(topology);
    TickSum sum = {0};
    for (int tick = 1; tick <= ticks; tick++) {
        fill_tick(&sample, topology, tick);
        tick_sum_add(&sum, &sample);
        rows_sample(&out, &sample, topology, &metrics, "SYNTHETIC");
        flush(&out, files[PART_SAMPLES]);
    }

    RunRow run;
    run_clear(&run);
    run.number = number;
    run.context.setting = (Setting){sample.smt, SMT_HOTPLUG, .threads = topology->online_count};
    run.exit_status = 0;
    run.flags = FLAG_SYNTHETIC;
    run.elapsed_s = sample.time_s;
    run.context.format_version = FORMAT_VERSION;
    run.context.host = "example";
    run.context.command = "job -j {threads}";
    tick_sum_totals(&sum, &run.figures.total);
    rows_run(&out, &run, &metrics);
    flush(&out, files[PART_RUNS]);

    Region region = {"work", .calls = (uint64_t)number, .time_s = sample.time_s};
    rows_regions(&out, number, &(RegionTable){&region, .count = 1});
    flush(&out, files[PART_REGIONS]);
    csv_out_free(&out);
    free(sample.cpu);
}

bool synthetic_write(const char *path, SyntheticShape shape)
{
    FILE *files[RECORDING_PARTS];
    for (RecordingPart part = 0; part < RECORDING_PARTS; part++) {
        char *name = recording_path(path, part);
        files[part] = fopen(name, "w");
        free(name);
        if (!files[part])
            abort();
        CsvOut out = {0};
        rows_header(&out, part, &metrics);
        flush(&out, files[part]);
        csv_out_free(&out);
    }
    Topology topology;
    topology_init(&topology, 4 * shape.cores);
    for (int run = 1; run <= shape.runs; run++)
        write_run(files, &topology, run, shape.ticks);
    topology_free(&topology);
    bool ok = true;
    for (RecordingPart part = 0; part < RECORDING_PARTS; part++) {
        ok &= !ferror(files[part]);
        ok &= fclose(files[part]) == 0;
    }
    return ok;
}
