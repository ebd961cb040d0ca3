/* Parses the "DONE TOTAL" lines that a job writes to SMTMON_PROGRESS_FD. */
#pragma once

#include <stddef.h>

typedef struct {
    double pct; /* start with NAN */
    char line[64];
    size_t length;
} ProgressLines;

/* Lines that are anything else are ignored. */
void progress_lines_add(ProgressLines *progress, const char *bytes, size_t size);
