#include "model/snapshot.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

Snapshot *snapshot_create(Mode mode, const Topology *topology, const MetricSet *metrics)
{
    Snapshot *snapshot = must_calloc(1, sizeof *snapshot);
    snapshot->mode = mode;
    snapshot->topology = topology;
    snapshot->metrics = metrics;
    snapshot->missing = snapshot->other_work = snapshot->next_job = "";
    snapshot->seconds_left = snapshot->sweep.seconds_left = snapshot->monitor_pct = NAN;
    snapshot->replay.speed = 1;
    run_clear(&snapshot->run);
    values_clear(&snapshot->sample.total);
    snapshot->sample.cpu = must_calloc((size_t)topology->cpu_limit, sizeof(Values));
    for (int i = 0; i < topology->present_count; i++) /* the other pages stay untouched */
        values_clear(&snapshot->sample.cpu[topology->order[i]]);
    return snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    if (!snapshot)
        return;
    run_list_free(&snapshot->runs);
    free(snapshot->sample.cpu);
    free(snapshot);
}

void snapshot_notify(Snapshot *snapshot, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(snapshot->notice, sizeof snapshot->notice, format, arguments);
    va_end(arguments);
}
