/* Watches a run for what would make its figures misleading. */
#pragma once

#include "model/run.h"
#include "model/sample.h"
#include "model/topology.h"

/* Initialise it to {0}. */
typedef struct {
    double job_s, shared_s, stolen_s;
    double usual_ghz, usual_load, slow_s;
    bool frequency_fell;
} Quality;

/* What the measuring tools cannot do. */
typedef struct {
    double shortest_run_s; /* that the power sensor can measure */
    bool user_mode_cycles; /* so GHz also falls whenever the job spends time in the kernel */
} MeasurementLimits;

void quality_add(Quality *quality, const Sample *sample, const Topology *topology,
                 const CpuSet *job_cpus);
/* The flags that the ticks so far, and the run's totals, call for. */
unsigned quality_flags(const Quality *quality, const RunRow *run, const MeasurementLimits *limits);
