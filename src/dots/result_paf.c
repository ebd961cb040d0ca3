/* PAF, from cmp_mp or any aligner. B is the query, and A the target. */
#include <string.h>

#include "dots/result_format.h"

enum { QUERY, STRAND = 4, TARGET, MATCH_LENGTH = 10, CELLS = 12 };
/* The four cells of the query, or of the target. */
enum { NAME, LENGTH, START, END };

/* Aligners list a query without a match as its name and length, alone or with * for the strand. */
static bool is_unaligned(char *const *cells, int count)
{
    return count == 2 || (count > STRAND && strcmp(cells[STRAND], "*") == 0);
}

static bool recognise(ResultParser *parser)
{
    char line[TEXT_LINE_MAX], *cells[CELLS];
    uint64_t length;
    int count = line_split(memcpy(line, parser->lines.text, sizeof line), '\t', cells, CELLS);
    return count > LENGTH && line_number_cell(cells[LENGTH], 0, &length) &&
           (is_unaligned(cells, count) || (count > STRAND && strpbrk(cells[STRAND], "+-")));
}

static const Contig *find(ResultInfo *info, int side, char *const *cells, Error *error)
{
    uint64_t length;
    if (line_number_cell(cells[LENGTH], 0, &length))
        return result_contig(info, side, cells[NAME], &length, error);
    error_set(error, "expected a length after %.80s", cells[NAME]);
    return NULL;
}

static bool place(ResultInfo *info, int side, char *const *cells, ContigMatch *match, Error *error)
{
    uint64_t from, to;
    if (!line_number_cell(cells[START], 0, &from) || !line_number_cell(cells[END], 0, &to) ||
        from >= to)
        return error_set(error, "expected a start and a greater end in %.80s", cells[NAME]);
    const Contig *contig = find(info, side, cells, error);
    return contig && result_place(contig, from + 1, to, &match->on[side], error);
}

static ResultRow parse(ResultParser *parser, ContigMatch *match, Error *error)
{
    char *cells[CELLS];
    int count = line_split(parser->lines.text, '\t', cells, CELLS);
    if (is_unaligned(cells, count))
        return find(parser->info, INPUT_B, cells + QUERY, error) ? ROW_OTHER : ROW_BAD;
    if (count < CELLS)
        return row_error(error, "expected the 12 columns of PAF, with tabs between them");
    uint64_t length;
    match->reverse = *cells[STRAND] == '-';
    if ((!match->reverse && *cells[STRAND] != '+') ||
        !line_number_cell(cells[MATCH_LENGTH], 0, &length))
        return row_error(error, "expected + or - in column 5, and a length in column 11");
    match->length = result_length(length);
    return place(parser->info, INPUT_A, cells + TARGET, match, error) &&
                   place(parser->info, INPUT_B, cells + QUERY, match, error)
               ? ROW_MATCH
               : ROW_BAD;
}

const ResultFormat result_paf = {.recognise = recognise, .parse = parse};
