/* The latest lines that jobs printed. They are raw bytes: show them through text_printable. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { OUTPUT_LINES = 1000, OUTPUT_LINE_MAX = 256 };

/* All zero when empty. */
typedef struct {
    char ring[OUTPUT_LINES][OUTPUT_LINE_MAX];
    unsigned long lines; /* begun so far */
    size_t column;
    bool line_open, after_return;

    /* Bytes that are not split into lines yet. The halves fill in turn, so a flood overwrites what
     * nobody could have seen, at no cost to the job. */
    char backlog[2][OUTPUT_LINES * OUTPUT_LINE_MAX];
    size_t filled; /* bytes since the last job_output_update */
} JobOutput;

/* Reads once from `fd` into the backlog. Returns as read() does. */
ssize_t job_output_read(JobOutput *output, int fd);
/* Adds the backlog to the lines. */
void job_output_update(JobOutput *output);
/* Long lines wrap, tabs become spaces, and a carriage return starts the line again. */
void job_output_add(JobOutput *output, const char *bytes, size_t size);
/* Age 0 is the latest. NULL beyond the oldest. */
const char *job_output_line(const JobOutput *output, int age);
