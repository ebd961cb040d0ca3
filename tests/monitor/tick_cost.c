/* The CPU time of a tick's arithmetic and CSV rows, on made-up counts, as machines grow. */
#include <stdio.h>
#include <stdlib.h>

#include "analysis/quality.h"
#include "base/clock.h"
#include "base/memory.h"
#include "probe/sampler_values.h"
#include "record/rows.h"

static void make_machine(Sampler *sampler, int threads)
{
    topology_init(sampler->topology, threads);
    sampler->ledgers = must_calloc((size_t)threads, sizeof(CpuLedger));
    for (int cpu = 0; cpu < threads; cpu++) {
        sampler->topology->cpus[cpu] = (Cpu){.present = true, .online = true, .core = cpu / 4};
        cpuset_add(&sampler->facts.online, cpu);
        Counts *counts = &sampler->ledgers[cpu].counts;
        counts_clear(counts);
        for (int metric = 0; metric < METRIC_FIRST_EXTRA; metric++) {
            metric_set_source(&sampler->facts.metrics, metric, ORIGIN_MEASURED, "");
            if (metric_info(&sampler->facts.metrics, metric).is_count)
                counts->of[metric] = 3e8 + 7919 * cpu;
        }
        counts->of[METRIC_JOB_S] = 0.09;
        counts->of[COUNTER_MODE_CYCLES] = counts->of[COUNTER_MODE_CYCLES + 1] = 1e7 + cpu;
    }
    topology_index(sampler->topology);
}

static double microseconds_per_tick(int threads)
{
    Topology topology;
    Sampler sampler = {.topology = &topology,
                       .facts.metrics.count = METRIC_FIRST_EXTRA,
                       .subject.kind = SUBJECT_JOB,
                       .facts.residency = RESIDENCY_MODE_EVENTS};
    make_machine(&sampler, threads);
    Sample sample = {.interval_s = 0.1, .cpu = must_calloc((size_t)threads, sizeof(Values))};
    Quality quality = {0};
    CsvOut rows = {0};
    int ticks = 1000000 / threads;
    int64_t began = clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    for (int tick = 0; tick < ticks; tick++) {
        sampler_derive(&sampler, &sample);
        quality_add(&quality, &sample, &topology, &sampler.facts.online);
        rows.size = 0;
        rows_sample(&rows, &sample, &topology, &sampler.facts.metrics, "");
    }
    double spent_ns = (double)(clock_ns(CLOCK_PROCESS_CPUTIME_ID) - began);
    csv_out_free(&rows);
    free(sample.cpu);
    free(sampler.ledgers);
    topology_free(&topology);
    return spent_ns / 1e3 / ticks;
}

int main(void)
{
    puts("| Hardware threads | Arithmetic and CSV, per tick | For each thread |\n|--:|--:|--:|");
    for (int threads = 32; threads <= 2048; threads *= 4) {
        double cost = microseconds_per_tick(threads);
        printf("| %d | %.0f us | %.2f us |\n", threads, cost, cost / threads);
    }
    return 0;
}
