/* cmp_mp's default format. Its positions run through all the records of an input. */
#include <csv.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "dots/result_format.h"

enum { HEADER_B, HEADER_A, HEADER_MATCHES, HEADER_B_LENGTH = 4, HEADER_A_LENGTH, HEADER_CELLS };
enum { B_START, A_START, B_END, A_END, LENGTH, ROW_CELLS };

typedef struct {
    char cells[HEADER_CELLS][INPUT_NAME_MAX];
    int count;
    uint64_t matches, lengths[INPUTS];
} FirstLine;

static void add_cell(void *bytes, size_t size, void *context)
{
    FirstLine *line = context;
    if (line->count < HEADER_CELLS)
        text_format(line->cells[line->count], INPUT_NAME_MAX, "%.*s", (int)size,
                    size ? (const char *)bytes : "");
    line->count++;
}

static bool split_first_line(const ResultParser *parser, FirstLine *line)
{
    struct csv_parser csv;
    *line = (FirstLine){0};
    csv_init(&csv, 0);
    csv_set_delim(&csv, (unsigned char)parser->delimiter);
    csv_parse(&csv, parser->lines.text, strlen(parser->lines.text), add_cell, NULL, line);
    csv_fini(&csv, add_cell, NULL, line);
    csv_free(&csv);
    /* Two more cells follow, which the row of a match lacks. */
    return line->count >= HEADER_CELLS + 2 &&
           line_number_cell(line->cells[HEADER_MATCHES], 0, &line->matches) &&
           line_number_cell(line->cells[HEADER_A_LENGTH], 0, &line->lengths[INPUT_A]) &&
           line_number_cell(line->cells[HEADER_B_LENGTH], 0, &line->lengths[INPUT_B]);
}

static bool recognise(ResultParser *parser)
{
    FirstLine line;
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        parser->delimiter = *delimiter;
        if (split_first_line(parser, &line))
            return true;
    }
    return false;
}

/* Unless the caller knows the records, each input is one contig. */
static bool take_input(ResultInfo *info, int side, const FirstLine *line, Error *error)
{
    ContigList *contigs = &info->contigs[side];
    text_format(info->names[side], INPUT_NAME_MAX, "%s",
                line_name_cell(line->cells[side == INPUT_A ? HEADER_A : HEADER_B]));
    if (!contigs->count)
        return contigs_append(contigs, side == INPUT_A ? "A" : "B", line->lengths[side], error);
    if (contigs->length == line->lengths[side])
        return true;
    if (info->states_count)
        return error_set(error, "the result of another comparison starts here");
    return error_set(error, "%c is %" PRIu64 " long, but its records add up to %" PRIu64,
                     'A' + side, line->lengths[side], contigs->length);
}

/* Shards that were joined with cat each bring a first line. */
static ResultRow take_first_line(ResultParser *parser, Error *error)
{
    ResultInfo *info = parser->info;
    FirstLine line;
    if (!split_first_line(parser, &line))
        return row_error(error,
                         "expected five whole numbers: B start, A start, B end, A end, length");
    if (!take_input(info, INPUT_A, &line, error) || !take_input(info, INPUT_B, &line, error))
        return ROW_BAD;
    info->contigs_known = info->states_count = true;
    parser->b_was_reverse = false;
    info->stated_count += line.matches;
    return ROW_OTHER;
}

static bool place(const ContigList *contigs, uint64_t first, uint64_t last, ContigPart *part,
                  Error *error)
{
    uint64_t low = first < last ? first : last;
    const Contig *contig = contigs_at(contigs, low ? low - 1 : 0);
    return result_place(contig, first - contig->start, last - contig->start, part, error);
}

static ResultRow parse(ResultParser *parser, ContigMatch *match, Error *error)
{
    uint64_t cells[ROW_CELLS];
    const char *text = parser->info->states_count ? parser->lines.text : NULL;
    for (int i = 0; text && i < ROW_CELLS; i++)
        text = line_number_cell(text, parser->delimiter, &cells[i]);
    if (!text)
        return take_first_line(parser, error);
    const ContigList *contigs = parser->info->contigs;
    match->length = result_length(cells[LENGTH]);
    bool b_reverse = cells[B_START] > cells[B_END];
    match->reverse = (cells[A_START] > cells[A_END]) != b_reverse;
    /* Within one record of B, the forward matches come first. */
    parser->info->hides_contigs |=
        parser->b_was_reverse && !b_reverse && contigs[INPUT_B].count == 1;
    parser->b_was_reverse = b_reverse;
    return place(&contigs[INPUT_A], cells[A_START], cells[A_END], &match->on[INPUT_A], error) &&
                   place(&contigs[INPUT_B], cells[B_START], cells[B_END], &match->on[INPUT_B],
                         error)
               ? ROW_MATCH
               : ROW_BAD;
}

const ResultFormat result_csv = {.recognise = recognise, .parse = parse};
