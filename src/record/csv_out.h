/* Builds CSV rows in memory, so that a whole tick goes out in one write. */
#pragma once

#include <stddef.h>

/* Start with all zero. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} CsvOut;

void csv_out_text(CsvOut *out, const char *text);
/* An empty cell for NAN. */
void csv_out_number(CsvOut *out, double value, int decimals);
void csv_out_end_row(CsvOut *out);
void csv_out_free(CsvOut *out);
