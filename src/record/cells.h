/* The values in the row that a CsvIn has just read. Errors name the line, column and value. */
#pragma once

#include "model/metric.h"
#include "record/csv_in.h"

/* From 0 to 1e30, with a decimal point or comma. NAN when empty. */
bool cell_real(CsvIn *in, int column, double *value, Error *error);
/* The same, but it may be negative. */
bool cell_signed(CsvIn *in, int column, double *value, Error *error);
/* From 0 to `most`. Leaves *value as it is when empty. */
bool cell_whole(CsvIn *in, int column, int most, int *value, Error *error);
/* The index in `choices`. Leaves *value as it is when empty. */
bool cell_choice(const CsvIn *in, int column, const char *const *choices, int count, int *value,
                 Error *error);
/* Without the apostrophe of csv_needs_guard. */
const char *cell_text(const CsvIn *in, int column);
/* The same for a name that a user chose, which may be "null" or "NaN". */
const char *cell_name(const CsvIn *in, int column);
/* What follows `prefix` in the column's name, or NULL if it starts otherwise. */
const char *cells_column_after(const CsvIn *in, int column, const char *prefix);

typedef struct {
    int of[METRIC_LIMIT];
} MetricColumns;

/* Adds the file's extra events to `metrics`, which may be all zero. */
bool cells_find_metrics(const CsvIn *in, MetricSet *metrics, MetricColumns *columns, Error *error);
bool cells_values(CsvIn *in, const MetricColumns *columns, Values *values, Error *error);
