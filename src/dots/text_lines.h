/* A text file, a line at a time, and the cells of a line. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"
#include "dots/dot_match.h"

enum { TEXT_LINE_MAX = 8192 };

/* Set `file` and `path`, and leave the rest zero. */
typedef struct {
    FILE *file;
    const char *path; /* for messages */
    long long number;
    bool put_back;            /* the next call gives this line again */
    char text[TEXT_LINE_MAX]; /* without its line end. A longer line is cut. */
} TextLines;

/* Skips blank lines and a byte-order mark. False at the end, or on an error. */
bool lines_next(TextLines *lines);
/* After the last line: false if reading stopped because of an error. */
bool lines_ended(const TextLines *lines, Error *error);
/* Puts the file and the line in front of the error's message. Returns false. */
bool lines_blame(const TextLines *lines, Error *error);

/* Cuts a line into at most `most` cells, without their quotes or padding. Returns how many. */
int line_split(char *line, char delimiter, char **cells, int most);
/* Without the apostrophe that keeps a spreadsheet from running a name as a formula. */
const char *line_name_cell(const char *cell);

/* Reads a cell of digits, perhaps quoted or padded. Returns the start of the next cell, or NULL. */
static inline const char *line_number_cell(const char *text, char delimiter, uint64_t *value)
{
    while (*text == ' ' || *text == '"')
        text++;
    const char *first = text;
    uint64_t number = 0;
    for (; *text >= '0' && *text <= '9' && number <= POSITION_LIMIT; text++)
        number = 10 * number + (uint64_t)(*text - '0');
    *value = number;
    if (text == first || number > POSITION_LIMIT)
        return NULL;
    while (*text == ' ' || *text == '"')
        text++;
    return !*text ? text : *text == delimiter ? text + 1 : NULL;
}
