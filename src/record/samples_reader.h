/* Reads FILE.csv tick by tick, in constant memory. A tick that was cut off is never returned. */
#pragma once

#include "model/sample.h"
#include "model/topology.h"
#include "record/cells.h"
#include "record/origins.h"

/* Ticks lie in the file in this order. */
typedef struct {
    int run;
    double time_s;
} TickKey;

typedef struct {
    CsvIn *in;
    MetricSet *metrics;
    TickKey last;        /* of the tick before the next one; run is UNKNOWN at the start */
    bool synthetic;      /* once a tick has been labelled so */
    Origins origins;     /* of the last tick */
    const char *missing; /* of the run, if known: in format 1, it tells what was estimated */
    struct {
        int run, time, interval, scope, cpu, core, package, smt, threads, residency, label;
        int unix_time;
        MaskColumn estimated, derived, substituted;
        MetricColumns metrics;
    } columns;
    struct CpuRow *rows; /* of the tick being read */
    int row_count, row_capacity;
} SamplesReader;

/* `in` is the PART_SAMPLES of parts_open. `metrics` may be all zero, and grows as values are met.
 */
bool samples_open(SamplesReader *reader, CsvIn *in, MetricSet *metrics, Error *error);
void samples_close(SamplesReader *reader);

/* The next tick. With a NULL topology only its totals are read, which is many times faster.
 * Otherwise the topology and sample->cpu need room for CPU_LIMIT, and the CPUs of the tick become
 * the online ones. At READ_END neither is touched. */
ReadResult samples_next(SamplesReader *reader, Sample *sample, Topology *topology, Error *error);

/* Goes, by bisection, to the first tick at or after `key`, or to the end. Sets reader->last. */
bool samples_seek(SamplesReader *reader, TickKey key, Error *error);

static inline bool tick_before(TickKey a, TickKey b)
{
    return a.run < b.run || (a.run == b.run && a.time_s < b.time_s);
}
