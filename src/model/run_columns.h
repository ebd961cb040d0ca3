/* The columns of FILE.runs.csv, for its writer and its reader. */
#pragma once

#include "model/run.h"

typedef enum {
    COLUMN_COUNT,  /* int; 0 is an empty cell */
    COLUMN_STATUS, /* int; UNKNOWN is an empty cell */
    COLUMN_CHOICE, /* an enum, written as one of `choices` */
    COLUMN_REAL,   /* double */
    COLUMN_DATE,   /* double Unix time, written as ISO 8601 in UTC */
    COLUMN_FLAGS,  /* unsigned, written by run_flags_format */
    COLUMN_NAME,   /* const char *: the user's text, so even "null" is not a missing value */
    COLUMN_TEXT,   /* const char * */
    COLUMN_MASK,   /* MetricMask, written as the metrics' columns with spaces between */
    /* Each of these stands for a column for every row of a table. */
    COLUMN_SETTING,
    COLUMN_METRICS,
    COLUMN_JOB_METRICS,
} ColumnType;

typedef struct {
    const char *name;
    ColumnType type;
    int choice_count;
    size_t offset;
    const char *const *choices;
} RunColumn;

/* Ends with a NULL name. */
extern const RunColumn run_columns[];

static inline bool run_column_is_text(const RunColumn *column)
{
    return column->type == COLUMN_NAME || column->type == COLUMN_TEXT;
}

static inline void *run_field(const RunRow *run, const RunColumn *column)
{
    return (char *)run + column->offset;
}
