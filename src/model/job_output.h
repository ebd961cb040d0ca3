/* The latest lines that jobs printed. They are raw bytes: show them through text_printable. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { OUTPUT_LINES = 1000, OUTPUT_LINE_MAX = 256 };

/* Start with all zero. */
typedef struct {
    char ring[OUTPUT_LINES][OUTPUT_LINE_MAX];
    unsigned long lines; /* begun so far */
    size_t column;
    bool line_open, after_return;
} JobOutput;

/* Long lines wrap, tabs become spaces, and a carriage return starts the line again. */
void job_output_add(JobOutput *output, const char *bytes, size_t size);
/* Age 0 is the latest. NULL beyond the oldest. */
const char *job_output_line(const JobOutput *output, int age);
