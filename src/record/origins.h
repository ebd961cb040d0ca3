/* Where a recording's values came from: the columns estimated, derived and substituted. */
#pragma once

#include "model/metric.h"
#include "record/csv_in.h"
#include "record/csv_out.h"

void origins_put_mask(CsvOut *out, MetricMask mask, const MetricSet *metrics);

/* One such column of a file. Nearly every row repeats the one before, so that is kept. */
typedef struct {
    int column;
    char text[256];
    MetricMask mask;
} MaskColumn;

MetricMask origins_read_mask(const CsvIn *in, MaskColumn *column, const MetricSet *metrics);
/* For a file without those columns, such as one of format 1: what its other cells show. */
Origins origins_infer(const Values *values, ResidencySource residency, const char *missing);
/* Marks each metric that has a value as present, with its origin. */
void origins_note_sources(MetricSet *metrics, const Values *values, Origins origins,
                          ResidencySource residency);
