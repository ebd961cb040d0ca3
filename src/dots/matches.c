#include "dots/matches.h"

#include <csv.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "model/run_columns.h"

enum { HEADER_B, HEADER_A, HEADER_MATCHES, HEADER_B_LENGTH = 4, HEADER_A_LENGTH, HEADER_CELLS };
enum { CSV_B_START, CSV_A_START, CSV_B_END, CSV_A_END, CSV_LENGTH, CSV_CELLS };
/* Each input has a name, a length, a start and an end. */
enum { PAF_QUERY, PAF_STRAND = 4, PAF_TARGET, PAF_LENGTH = 10, PAF_CELLS = 12 };

typedef struct {
    char cells[HEADER_CELLS][MATCH_NAME_MAX];
    int count;
    uint64_t matches, lengths[SEQUENCES];
} Header;

static bool locate(const MatchReader *reader, Error *error)
{
    return error_set(error, "%s, line %lld: %s", reader->path, reader->line_number, error->message);
}

/* Passes over blank lines, and over all of a long line but its start: no needed cell lies there. */
static bool next_line(MatchReader *reader)
{
    char *line = reader->line, *last = line + MATCH_LINE_MAX - 2;
    if (reader->line_waits) {
        reader->line_waits = false;
        return true;
    }
    do {
        *last = '\n';
        if (!fgets_unlocked(line, MATCH_LINE_MAX, reader->file))
            return false;
        for (int byte = (unsigned char)*last; byte && byte != '\n' && byte != EOF;)
            byte = getc_unlocked(reader->file);
        reader->line_number++;
    } while ((*line < '0' || *line > '9') && !line[strspn(line, " \t,;\r\n")]);
    return true;
}

static bool reached_end(const MatchReader *reader, Error *error)
{
    return !ferror(reader->file) || error_errno(error, "cannot read %s", reader->path);
}

/* A cell of digits, perhaps quoted or padded. Returns the start of the next cell, or NULL. */
static const char *take_number(const char *text, char delimiter, uint64_t *value)
{
    while (*text == ' ' || *text == '"')
        text++;
    const char *first = text;
    uint64_t number = 0;
    for (; *text >= '0' && *text <= '9' && number <= SEQUENCE_LENGTH_LIMIT; text++)
        number = 10 * number + (uint64_t)(*text - '0');
    *value = number;
    if (text == first || number > SEQUENCE_LENGTH_LIMIT)
        return NULL;
    while (*text == ' ' || *text == '"' || *text == '\r' || *text == '\n')
        text++;
    return !*text ? text : *text == delimiter ? text + 1 : NULL;
}

static void add_header_cell(void *bytes, size_t size, void *context)
{
    Header *header = context;
    if (header->count < HEADER_CELLS)
        text_format(header->cells[header->count], MATCH_NAME_MAX, "%.*s", (int)size,
                    size ? (const char *)bytes : "");
    header->count++;
}

static bool parse_header(const char *line, char delimiter, Header *header)
{
    struct csv_parser parser;
    *header = (Header){0};
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_parse(&parser, line, strlen(line), add_header_cell, NULL, header);
    csv_fini(&parser, add_header_cell, NULL, header);
    csv_free(&parser);
    /* Two more cells follow, which a line of a match lacks. */
    return header->count >= HEADER_CELLS + 2 &&
           take_number(header->cells[HEADER_MATCHES], 0, &header->matches) &&
           take_number(header->cells[HEADER_A_LENGTH], 0, &header->lengths[SEQUENCE_A]) &&
           take_number(header->cells[HEADER_B_LENGTH], 0, &header->lengths[SEQUENCE_B]);
}

static bool start_csv(MatchReader *reader, const Header *header, Error *error)
{
    reader->announced = header->matches;
    for (int side = 0; side < SEQUENCES; side++) {
        const char *name = header->cells[side == SEQUENCE_A ? HEADER_A : HEADER_B];
        name += *name == '\'' && text_needs_guard(name + 1);
        text_format(reader->names[side], MATCH_NAME_MAX, "%s", name);
        reader->lengths[side] = header->lengths[side];
        const Sequence *records = &reader->records[side];
        if (records->count && records->length != header->lengths[side])
            return error_set(error,
                             "%c is %" PRIu64 " long in %s, but its records add up to %" PRIu64,
                             'A' + side, header->lengths[side], reader->path, records->length);
    }
    return true;
}

/* Shards that were joined with cat each bring their first line. */
static bool take_later_header(MatchReader *reader, Error *error)
{
    Header header;
    if (!parse_header(reader->line, reader->delimiter, &header))
        return error_set(error,
                         "expected five whole numbers: B start, A start, B end, A end, length");
    reader->announced += header.matches;
    return memcmp(header.lengths, reader->lengths, sizeof header.lengths) == 0 ||
           error_set(error, "the result of another comparison starts here");
}

static bool split_csv(const MatchReader *reader, uint64_t cells[CSV_CELLS])
{
    const char *text = reader->line;
    for (int i = 0; text && i < CSV_CELLS; i++)
        text = take_number(text, reader->delimiter, &cells[i]);
    return text;
}

static bool convert_csv(const MatchReader *reader, const uint64_t *cells, Match *match,
                        Error *error)
{
    bool reverse = cells[CSV_B_START] > cells[CSV_B_END];
    *match = (Match){
        .on[SEQUENCE_A] = {cells[CSV_A_START] - 1, cells[CSV_A_END]},
        .on[SEQUENCE_B] = {cells[reverse ? CSV_B_END : CSV_B_START] - 1,
                           cells[reverse ? CSV_B_START : CSV_B_END]},
        .length = cells[CSV_LENGTH],
        .reverse = reverse,
    };
    for (int side = 0; side < SEQUENCES; side++)
        if (match->on[side].from >= match->on[side].to ||
            match->on[side].to > reader->lengths[side])
            return error_set(error, "the match does not lie within %c, positions 1 to %" PRIu64,
                             'A' + side, reader->lengths[side]);
    return true;
}

static bool place_paf(Sequence *sequence, char *const *cells, bool learn, Span *span, Error *error)
{
    uint64_t length;
    if (!take_number(cells[1], 0, &length) || !take_number(cells[2], 0, &span->from) ||
        !take_number(cells[3], 0, &span->to) || span->from >= span->to || span->to > length)
        return error_set(error, "expected a length, and a start and an end within it, after %.80s",
                         cells[0]);
    const SequenceRecord *record = sequence_find(sequence, cells[0]);
    if (!record)
        return learn ? sequence_append(sequence, cells[0], length, error)
                     : error_set(error, "%.80s is not among the records", cells[0]);
    if (record->length != length || record->ambiguous)
        return error_set(error, "two records are named %.80s; use the csv format", cells[0]);
    span->from += record->start;
    span->to += record->start;
    return true;
}

static bool parse_paf(MatchReader *reader, bool learn, Match *match, Error *error)
{
    char *cells[PAF_CELLS], *rest = reader->line;
    for (int i = 0; i < PAF_CELLS; i++) {
        if (!rest)
            return error_set(error, "expected the 12 columns of PAF, with tabs between them");
        cells[i] = rest;
        rest = strchr(rest, '\t');
        if (rest)
            *rest++ = '\0';
    }
    match->reverse = *cells[PAF_STRAND] == '-';
    if ((!match->reverse && *cells[PAF_STRAND] != '+') ||
        !take_number(cells[PAF_LENGTH], 0, &match->length))
        return error_set(error, "expected + or - in column 5, and a length in column 11");
    return place_paf(&reader->records[SEQUENCE_A], cells + PAF_TARGET, learn,
                     &match->on[SEQUENCE_A], error) &&
           place_paf(&reader->records[SEQUENCE_B], cells + PAF_QUERY, learn, &match->on[SEQUENCE_B],
                     error);
}

/* A first pass over a paf result. A pipe is copied to a temporary file for the second. */
static bool learn_records(MatchReader *reader, off_t start, Error *error)
{
    FILE *copy = start < 0 ? tmpfile() : NULL;
    bool done = start >= 0 || copy || error_errno(error, "cannot make a temporary file");
    while (done && next_line(reader)) {
        if (copy && fprintf(copy, "%.*s\n", (int)strcspn(reader->line, "\n"), reader->line) < 0)
            done = error_errno(error, "cannot write a temporary file");
        done = done && (parse_paf(reader, true, &(Match){0}, error) || locate(reader, error));
    }
    done = done && reached_end(reader, error);
    if (copy) {
        fclose(reader->file);
        reader->file = copy;
    }
    reader->line_number = 0;
    return done && (fseeko(reader->file, copy ? 0 : start, SEEK_SET) == 0 ||
                    error_errno(error, "cannot read %s again", reader->path));
}

static bool start_paf(MatchReader *reader, off_t start, Error *error)
{
    if (!reader->records[SEQUENCE_A].count && !learn_records(reader, start, error))
        return false;
    for (int side = 0; side < SEQUENCES; side++) {
        const Sequence *records = &reader->records[side];
        if (!records->count)
            return error_set(error, "%s is empty", reader->path);
        text_format(reader->names[side], MATCH_NAME_MAX, "%.200s", records->records[0]->name);
        if (records->count > 1)
            text_append(reader->names[side], MATCH_NAME_MAX, " and %zu more", records->count - 1);
        reader->lengths[side] = records->length;
    }
    return true;
}

bool match_reader_open(MatchReader *reader, int fd, const char *path, const char *records_path,
                       Error *error)
{
    *reader = (MatchReader){.file = fd < 0 ? NULL : fdopen(fd, "r"), .path = path};
    if (!reader->file)
        return error_errno(error, "cannot open %s", path);
    if (records_path && !sequences_read(reader->records, records_path, error))
        return false;
    off_t start = ftello(reader->file);
    if (!next_line(reader))
        return reached_end(reader, error) && start_paf(reader, start, error);
    char *line = reader->line;
    if (strncmp(line, "\xef\xbb\xbf", 3) == 0) { /* a byte-order mark */
        memmove(line, line + 3, strlen(line + 2));
        start += start < 0 ? 0 : 3;
    }
    const char *carriage_return = strchr(line, '\r');
    if (carriage_return && carriage_return[strspn(carriage_return, "\r\n")])
        return error_set(error, "%s has lines that end in CR alone; save it with LF or CRLF", path);
    if (strstr(line, "\t+\t") || strstr(line, "\t-\t")) {
        reader->line_waits = true;
        return start_paf(reader, start, error);
    }
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        Header header;
        reader->delimiter = *delimiter;
        if (parse_header(line, *delimiter, &header))
            return start_csv(reader, &header, error);
    }
    return error_set(
        error,
        "%s is not a result of cmp_mp as plain text: its first line is neither PAF nor "
        "\"B,A,matches,longest,length of B,length of A,1,1,\"",
        path);
}

bool match_reader_run(MatchReader *reader, void (*take)(void *context, const Match *match),
                      void *context, Error *error)
{
    while (next_line(reader)) {
        uint64_t cells[CSV_CELLS];
        Match match;
        if (reader->delimiter && !split_csv(reader, cells)) {
            if (!take_later_header(reader, error))
                return locate(reader, error);
            continue;
        }
        if (!(reader->delimiter ? convert_csv(reader, cells, &match, error)
                                : parse_paf(reader, false, &match, error)))
            return locate(reader, error);
        reader->count++;
        take(context, &match);
    }
    return reached_end(reader, error);
}

void match_reader_close(MatchReader *reader)
{
    if (reader->file)
        fclose(reader->file);
    for (int side = 0; side < SEQUENCES; side++)
        sequence_free(&reader->records[side]);
}
