/* The rows of a recording's three files. doc/formats.md describes them. */
#pragma once

#include "model/region.h"
#include "model/run.h"
#include "model/sample.h"
#include "model/topology.h"
#include "record/csv_out.h"
#include "record/paths.h"

/* The counters of FILE.regions.csv. */
extern const Metric region_metrics[REGION_COUNTERS_MAX];

void rows_header(CsvOut *out, RecordingPart part, const MetricSet *metrics);
/* One row for each online CPU, then the total, which marks the tick as complete. `label` is empty,
 * or SYNTHETIC. */
void rows_sample(CsvOut *out, const Sample *sample, const Topology *topology,
                 const MetricSet *metrics, const char *label);
void rows_run(CsvOut *out, const RunRow *run, const MetricSet *metrics);
void rows_regions(CsvOut *out, int run, const RegionTable *regions);
