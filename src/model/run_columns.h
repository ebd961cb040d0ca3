/* The columns of FILE.runs.csv, for its writer and its reader. */
#pragma once

#include "model/run.h"

typedef enum {
    COLUMN_COUNT,   /* int; 0 is an empty cell */
    COLUMN_STATUS,  /* int; UNKNOWN is an empty cell */
    COLUMN_CHOICE,  /* an enum, written as one of `choices` */
    COLUMN_REAL,    /* double */
    COLUMN_DATE,    /* double Unix time, written as ISO 8601 in UTC */
    COLUMN_FLAGS,   /* unsigned, written by run_flags_format */
    COLUMN_TEXT,    /* const char *; see text_needs_guard */
    COLUMN_METRICS, /* Values: stands for one column for each metric but progress_pct */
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

/* The column of an extra event is named by this prefix and the event. */
#define EXTRA_COLUMN_PREFIX "event:"

static inline void *run_field(const Run *run, const RunColumn *column)
{
    return (char *)run + column->offset;
}

/* A spreadsheet would run such a text as a formula, so its cell starts with an added apostrophe. */
bool text_needs_guard(const char *text);
