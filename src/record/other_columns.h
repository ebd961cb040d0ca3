/* The columns of a table that smtmon does not know. Most are harmless, as notes and row numbers
 * are. One that separates unlike runs, as "nthreads" would, becomes a param, so that nothing is
 * averaged over it. */
#pragma once

#include "model/run.h"
#include "record/csv_in.h"

typedef struct OtherColumns OtherColumns;

/* `known` has an entry for each column. */
OtherColumns *other_columns_open(const CsvIn *in, const bool *known);
/* Call it for each row that became a run. */
void other_columns_add_row(OtherColumns *others, const CsvIn *in);
/* The rows are the last runs of the list. Adds the new params to their settings. */
bool other_columns_apply(OtherColumns *others, RunList *list, Error *error);
void other_columns_close(OtherColumns *others);
