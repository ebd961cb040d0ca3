/* Builds CSV rows in memory, so that a whole tick goes out in one write. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Initialise it to {0}. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} CsvOut;

/* A spreadsheet would run such a text as a formula, or R take it for a missing value, so its cell
 * starts with an added apostrophe. */
bool csv_needs_guard(const char *text);
void csv_out_text(CsvOut *out, const char *text);
/* Quoted if need be, but never guarded. */
void csv_out_verbatim(CsvOut *out, const char *text);
/* An empty cell for NAN. */
void csv_out_number(CsvOut *out, double value, int decimals);
void csv_out_end_row(CsvOut *out);
void csv_out_free(CsvOut *out);
