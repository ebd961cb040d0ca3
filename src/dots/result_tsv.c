/* cmp_mp's table. Its header names the columns, so they may come in any order and among others. */
#include <string.h>
#include <strings.h>

#include "dots/result_format.h"

enum { NAME, START, END, PER_INPUT, LENGTH = INPUTS * PER_INPUT, SEQUENCE, CELLS_MAX = 64 };

/* All but the sequence are needed. On a minus strand, the start is greater than the end. */
static const char *const column_names[TSV_COLUMNS] = {
    "a_name", "a_start", "a_end", "b_name", "b_start", "b_end", "length", "sequence",
};

static int find_cell(char *const *cells, int count, const char *name)
{
    while (count-- > 0)
        if (strcasecmp(cells[count], name) == 0)
            break;
    return count;
}

/* Takes the columns from a header. False if the cells are no header. */
static bool take_header(ResultParser *parser, char *const *cells, int count)
{
    int columns[TSV_COLUMNS];
    for (int i = 0; i < TSV_COLUMNS; i++) {
        columns[i] = find_cell(cells, count, column_names[i]);
        if (columns[i] < 0 && i != SEQUENCE)
            return false;
    }
    memcpy(parser->columns, columns, sizeof columns);
    return true;
}

static bool recognise(ResultParser *parser)
{
    char line[TEXT_LINE_MAX], *cells[CELLS_MAX];
    for (const char *delimiter = "\t,;"; *delimiter; delimiter++) {
        parser->delimiter = *delimiter;
        memcpy(line, parser->lines.text, sizeof line);
        if (take_header(parser, cells, line_split(line, *delimiter, cells, CELLS_MAX)))
            return true;
    }
    return false;
}

static bool place(ResultInfo *info, int side, const char *name, const uint64_t *numbers,
                  ContigMatch *match, Error *error)
{
    bool minus = numbers[START] > numbers[END];
    match->reverse ^= minus;
    Contig *contig = result_contig(info, side, line_name_cell(name), NULL, error);
    info->lengths_unknown = !info->contigs_known;
    return contig &&
           (info->contigs_known ||
            contigs_extend(&info->contigs[side], contig, numbers[minus ? START : END], error)) &&
           result_place(contig, numbers[START], numbers[END], &match->on[side], error);
}

/* Returns the first column that is missing or is not the number that it should be, or -1. */
static int read_numbers(const int *columns, char *const *cells, int count, uint64_t *numbers)
{
    for (int i = 0; i <= LENGTH; i++) {
        bool is_name = i < LENGTH && i % PER_INPUT == NAME;
        if (columns[i] >= count || !*cells[columns[i]] ||
            (!is_name && !line_number_cell(cells[columns[i]], 0, &numbers[i])))
            return i;
    }
    return -1;
}

static ResultRow parse(ResultParser *parser, ContigMatch *match, Error *error)
{
    char *cells[CELLS_MAX];
    uint64_t numbers[TSV_COLUMNS] = {0};
    const int *columns = parser->columns;
    int count = line_split(parser->lines.text, parser->delimiter, cells, CELLS_MAX);
    int bad = read_numbers(columns, cells, count, numbers);
    if (bad >= 0)
        return take_header(parser, cells, count)
                   ? ROW_OTHER
                   : row_error(error, "%s is missing, or not a whole number", column_names[bad]);
    /* These letters stand for no base. */
    if (columns[SEQUENCE] >= 0 && columns[SEQUENCE] < count &&
        strpbrk(cells[columns[SEQUENCE]], "EFILPQ"))
        parser->info->has_peptides = true;
    match->length = result_length(numbers[LENGTH]);
    for (int side = 0, first = 0; side < INPUTS; side++, first += PER_INPUT)
        if (!place(parser->info, side, cells[columns[first + NAME]], numbers + first, match, error))
            return ROW_BAD;
    return ROW_MATCH;
}

const ResultFormat result_tsv = {.recognise = recognise, .parse = parse};
