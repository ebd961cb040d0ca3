/* Reads a CSV table row by row, in constant memory, as smtmon or a spreadsheet saved it. */
#pragma once

#include <csv.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/error.h"

enum { CSV_COLUMNS_MAX = 512, CSV_ROW_MAX = 4 << 20, NO_COLUMN = -1 };

typedef enum { READ_FAILED = -1, READ_END, READ_OK } ReadResult;

typedef struct {
    char *path;
    struct stat status;
    char *names[CSV_COLUMNS_MAX];
    int column_count;
    int64_t first_offset; /* of the line after the header */
    const char *only;     /* when set, lines without this text are passed over unparsed */
    int64_t limit;        /* when set, the table seems to end at this offset */

    /* The row just read. */
    int64_t row_offset;
    long long row_line; /* 0 when unknown, after a seek */
    int cell_count;
    bool unterminated;      /* it has all its cells, but no line end */
    bool cut_off;           /* at READ_END: the file stopped inside a row, which was dropped */
    long long unended_line; /* the line of an unterminated row, once there has been one */

    char decimal_mark; /* 0 until a cell has shown it */
    struct csv_parser parser;
    int fd;
    char *input, *cells;
    size_t input_next, input_size, input_capacity, cells_size, cells_capacity;
    uint32_t cell_starts[CSV_COLUMNS_MAX];
    int64_t offset; /* of input[input_next] */
    long long line, first_line;
    bool input_ended, row_ended, too_wide;
} CsvIn;

/* Reads up to the header: the first line with a name that fits one of the patterns in `keys`, a
 * list that ends with NULL.
 * "-" is standard input. */
CsvIn *csv_in_open(const char *path, const char *const *keys, Error *error);
void csv_in_close(CsvIn *in);
/* NO_COLUMN if there is none. */
int csv_in_column(const CsvIn *in, const char *name);

/* Passes over empty rows, comments and repeats of the header. */
ReadResult csv_in_next(CsvIn *in, Error *error);
/* Goes to the first line that starts at or after `offset`. */
bool csv_in_seek(CsvIn *in, int64_t offset, Error *error);

/* "" for NO_COLUMN, and for the ways in which other tools write a missing value. */
const char *csv_in_cell(const CsvIn *in, int column);
/* As it stands in the file. */
const char *csv_in_verbatim(const CsvIn *in, int column);
/* Puts the file and line in front of error's message. Returns false. */
bool csv_in_locate(const CsvIn *in, Error *error);
#define csv_in_error(in, error, ...)                                                               \
    (error_format(error, false, __VA_ARGS__), csv_in_locate(in, error), error_result())
