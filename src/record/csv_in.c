#include "record/csv_in.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

enum { READ_SIZE = 32 << 10, TITLE_LINES_MAX = 50 };

typedef struct {
    const char *bytes;
    size_t size; /* with the line end */
    bool terminated;
} Line;

bool csv_in_locate(const CsvIn *in, Error *error)
{
    if (in->row_line)
        return error_set(error, "%s, line %lld: %s", in->path, in->row_line, error->message);
    return error_set(error, "%s, the line at byte %lld: %s", in->path, (long long)in->row_offset,
                     error->message);
}

static void reserve(char **bytes, size_t *capacity, size_t size)
{
    if (size > *capacity) {
        *capacity = 2 * size;
        *bytes = must_realloc(*bytes, *capacity, 1);
    }
}

static bool refill(CsvIn *in, Error *error)
{
    in->input_size -= in->input_next;
    memmove(in->input, in->input + in->input_next, in->input_size);
    in->input_next = 0;
    reserve(&in->input, &in->input_capacity, in->input_size + READ_SIZE + 1);
    ssize_t got = TEMP_FAILURE_RETRY(read(in->fd, in->input + in->input_size, READ_SIZE));
    if (got < 0)
        return error_errno(error, "cannot read %s", in->path);
    in->input_size += (size_t)got;
    in->input[in->input_size] = '\0';
    in->input_ended = !got;
    return true;
}

/* An empty Line is the end of the file. */
static bool next_line(CsvIn *in, Line *line, Error *error)
{
    for (;;) {
        const char *start = in->input + in->input_next;
        size_t left = in->input_size - in->input_next, length = strcspn(start, "\r\n");
        if (length < left && !start[length])
            return csv_in_error(in, error, "this is not UTF-8 text; save the file as plain CSV");
        if (in->offset - in->row_offset + (int64_t)length > CSV_ROW_MAX)
            return csv_in_error(in, error, "the row is longer than %d MiB", CSV_ROW_MAX >> 20);
        if (length + 1 < left || in->input_ended) {
            size_t end = length == left ? 0 : 1 + (strncmp(start + length, "\r\n", 2) == 0);
            *line = (Line){start, length + end, end > 0};
            in->input_next += line->size;
            in->offset += (int64_t)line->size;
            in->line += in->line > 0;
            return true;
        }
        if (!refill(in, error))
            return false;
    }
}

static void add_cell(void *bytes, size_t size, void *context)
{
    CsvIn *in = context;
    if (in->cell_count == CSV_COLUMNS_MAX) {
        in->too_wide |= size > 0;
        return;
    }
    in->cell_starts[in->cell_count++] = (uint32_t)in->cells_size;
    reserve(&in->cells, &in->cells_capacity, in->cells_size + size + 1);
    char *cell = in->cells + in->cells_size;
    if (size)
        memcpy(cell, bytes, size);
    cell[size] = '\0';
    in->cells_size += size + 1;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((CsvIn *)context)->row_ended = true;
}

static void begin_row(CsvIn *in)
{
    in->row_offset = in->offset;
    in->row_line = in->line;
    in->cells_size = 0;
    in->cell_count = 0;
    in->row_ended = in->too_wide = in->unterminated = false;
}

static bool is_blank(Line line)
{
    return strspn(line.bytes, " \t,;\r\n") >= line.size;
}

/* Parses the row that starts with `line`; a quoted cell may take it over further lines. */
static bool parse_row(CsvIn *in, Line line, Error *error)
{
    for (;;) {
        if (csv_parse(&in->parser, line.bytes, line.size, add_cell, end_row, in) != line.size)
            return csv_in_error(in, error, "a quotation mark is out of place");
        if (in->row_ended)
            return true;
        if (!line.terminated) {
            in->unterminated = true;
            in->unended_line = in->row_line;
            in->cut_off = csv_fini(&in->parser, add_cell, end_row, in) != 0;
            return true;
        }
        if (!next_line(in, &line, error))
            return false;
        if (!line.size)
            return csv_in_error(in, error, "a quotation mark is never closed");
    }
}

const char *csv_in_verbatim(const CsvIn *in, int column)
{
    return column >= 0 && column < in->cell_count ? in->cells + in->cell_starts[column] : "";
}

const char *csv_in_cell(const CsvIn *in, int column)
{
    static const char *const missing[] = {"NA", "N/A", "#N/A", "NaN", "null"};
    const char *cell = csv_in_verbatim(in, column);
    if (*cell == 'N' || *cell == 'n' || *cell == '#')
        for (size_t i = 0; i < COUNT_OF(missing); i++)
            if (strcasecmp(cell, missing[i]) == 0)
                return "";
    return cell;
}

static bool holds_data(const CsvIn *in)
{
    if (in->cells_size == (size_t)in->cell_count)
        return false;
    for (int column = 0; column < in->column_count; column++)
        if (strcmp(csv_in_verbatim(in, column), in->names[column]) != 0)
            return true;
    return false;
}

static bool has_spare_cells(const CsvIn *in)
{
    for (int column = in->column_count; column < in->cell_count; column++)
        if (*csv_in_verbatim(in, column))
            return true;
    return in->too_wide;
}

ReadResult csv_in_next(CsvIn *in, Error *error)
{
    while (!in->cut_off && (!in->limit || in->offset < in->limit)) {
        Line line;
        begin_row(in);
        if (!next_line(in, &line, error))
            return READ_FAILED;
        if (!line.size)
            break;
        if (in->only && line.terminated &&
            !memmem(line.bytes, line.size, in->only, strlen(in->only)))
            continue;
        if (is_blank(line) || strncmp(line.bytes, "# ", 2) == 0)
            continue;
        if (!parse_row(in, line, error))
            return READ_FAILED;
        in->cut_off |= in->unterminated && in->cell_count < in->column_count;
        if (has_spare_cells(in)) {
            csv_in_error(in, error,
                         "there are more cells than the header's %d; a comma in a number or a "
                         "text needs quotation marks",
                         in->column_count);
            return READ_FAILED;
        }
        if (!in->cut_off && holds_data(in))
            return READ_OK;
    }
    return READ_END;
}

static void reset_parser(CsvIn *in, char delimiter)
{
    csv_free(&in->parser);
    csv_init(&in->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_blk_size(&in->parser, READ_SIZE);
    csv_set_delim(&in->parser, (unsigned char)delimiter);
    in->cut_off = false;
}

bool csv_in_seek(CsvIn *in, int64_t offset, Error *error)
{
    bool first = offset <= in->first_offset;
    in->row_offset = in->offset = first ? in->first_offset : offset - 1;
    in->row_line = in->line = first ? in->first_line : 0;
    in->input_next = in->input_size = 0;
    in->input[0] = '\0';
    in->input_ended = false;
    reset_parser(in, (char)csv_get_delim(&in->parser));
    if (lseek(in->fd, in->offset, SEEK_SET) < 0)
        return error_errno(error, "cannot move about in %s", in->path);
    return first || next_line(in, &(Line){0}, error);
}

int csv_in_column(const CsvIn *in, const char *name)
{
    for (int column = 0; column < in->column_count; column++)
        if (strcasecmp(in->names[column], name) == 0)
            return column;
    return NO_COLUMN;
}

/* The delimiter is the one that makes a key stand alone in a cell. */
static bool is_header(CsvIn *in, Line line, const char *const *keys)
{
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        reset_parser(in, *delimiter);
        in->cells_size = 0;
        in->cell_count = 0;
        if (csv_parse(&in->parser, line.bytes, line.size, add_cell, NULL, in) != line.size ||
            csv_fini(&in->parser, add_cell, NULL, in) != 0)
            continue;
        for (int column = 0; column < in->cell_count; column++)
            for (const char *const *key = keys; *key; key++)
                if (fnmatch(*key, csv_in_verbatim(in, column), FNM_CASEFOLD) == 0)
                    return true;
    }
    return false;
}

static bool keep_header(CsvIn *in, Error *error)
{
    if (in->too_wide)
        return csv_in_error(in, error, "there are more than %d columns", CSV_COLUMNS_MAX);
    for (int column = 0; column < in->cell_count; column++) {
        const char *name = csv_in_verbatim(in, column);
        if (*name && csv_in_column(in, name) != NO_COLUMN)
            return csv_in_error(in, error, "two columns are named %.80s", name);
        in->names[in->column_count++] = must_strdup(name);
    }
    while (!*in->names[in->column_count - 1])
        free(in->names[--in->column_count]);
    in->first_offset = in->offset;
    in->first_line = in->line;
    return true;
}

static bool read_header(CsvIn *in, const char *const *keys, Error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    for (in->line = 1; in->line <= TITLE_LINES_MAX;) {
        Line line;
        begin_row(in);
        if (!next_line(in, &line, error))
            return false;
        if (!in->offset)
            return error_set(error, "%s is empty", in->path);
        size_t mark = strncmp(line.bytes, byte_order_mark, 3) == 0 ? 3 : 0;
        if (is_header(in, (Line){line.bytes + mark, line.size - mark, line.terminated}, keys))
            return keep_header(in, error);
    }
    return error_set(error, "%s is not a recording: no header line names the column %s", in->path,
                     keys[0]);
}

CsvIn *csv_in_open(const char *path, const char *const *keys, Error *error)
{
    bool standard = strcmp(path, "-") == 0;
    CsvIn *in = must_calloc(1, sizeof *in);
    in->path = must_strdup(standard ? "standard input" : path);
    reserve(&in->input, &in->input_capacity, 1);
    in->input[0] = '\0';
    in->fd = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (in->fd < 0 || fstat(in->fd, &in->status) < 0)
        error_errno(error, "cannot open %s", in->path);
    else if (read_header(in, keys, error))
        return in;
    csv_in_close(in);
    return NULL;
}

void csv_in_close(CsvIn *in)
{
    if (!in)
        return;
    if (in->fd >= 0)
        close(in->fd);
    for (int column = 0; column < in->column_count; column++)
        free(in->names[column]);
    csv_free(&in->parser);
    free(in->input);
    free(in->cells);
    free(in->path);
    free(in);
}
