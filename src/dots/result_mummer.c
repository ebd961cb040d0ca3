/* MUMmer's format: under a heading for each strand of each record of B, rows of A's name (unless A
 * is one record), A's position, B's position and the length.
 *
 * Under a Reverse heading, B's position counts along the reverse complement or, in the form of
 * "mummer -c", along the forward strand. Only the order of the rows tells which. */
#include <string.h>

#include "dots/result_format.h"

enum { A_START, B_START, LENGTH, NUMBERS, WORDS_MAX = NUMBERS + 2 };

static bool recognise(ResultParser *parser)
{
    return strncmp(parser->lines.text, "> ", 2) == 0;
}

static ResultRow take_heading(ResultParser *parser, char *const *words, int count, Error *error)
{
    if (!parser->info->contigs_known)
        return row_error(error, "the mummer format lacks the records' lengths, so name the two "
                                "FASTA files after the result");
    parser->section.reverse = count > 2 && strcmp(words[2], "Reverse") == 0;
    parser->section.last_start = 0;
    parser->section.contig = result_contig(parser->info, INPUT_B, words[1], NULL, error);
    return parser->section.contig ? ROW_OTHER : ROW_BAD;
}

static const Contig *find_a(ResultInfo *info, const char *name, Error *error)
{
    const ContigList *contigs = &info->contigs[INPUT_A];
    if (name)
        return result_contig(info, INPUT_A, name, NULL, error);
    if (contigs->count == 1)
        return contigs->items[0];
    error_set(error, "the row does not name its record of A");
    return NULL;
}

static void note_order(ResultParser *parser, uint64_t start)
{
    if (parser->section.reverse && parser->section.last_start) {
        parser->section.starts_rise |= start > parser->section.last_start;
        parser->section.starts_fall |= start < parser->section.last_start;
    }
    parser->section.last_start = start;
}

/* Leaves only B's first position in the match, for amend() to finish. */
static ResultRow take_match(ResultParser *parser, char *const *words, int count, ContigMatch *match,
                            Error *error)
{
    uint64_t cells[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        if (count < NUMBERS || count > NUMBERS + 1 || !parser->section.contig ||
            !line_number_cell(words[count - NUMBERS + i], 0, &cells[i]) || !cells[i])
            return row_error(error, "expected A's name and position, B's position and a length");
    note_order(parser, cells[B_START]);
    match->reverse = parser->section.reverse;
    match->length = result_length(cells[LENGTH]);
    match->on[INPUT_B] = (ContigPart){cells[B_START], 0, parser->section.contig->index};
    const Contig *a = find_a(parser->info, count > NUMBERS ? words[0] : NULL, error);
    return a && result_place(a, cells[A_START], cells[A_START] + cells[LENGTH] - 1,
                             &match->on[INPUT_A], error)
               ? ROW_MATCH
               : ROW_BAD;
}

static ResultRow parse(ResultParser *parser, ContigMatch *match, Error *error)
{
    char *words[WORDS_MAX], *rest = NULL;
    int count = 0;
    bool heading = recognise(parser);
    while (count < WORDS_MAX &&
           (words[count] = strtok_r(count ? NULL : parser->lines.text, " \t", &rest)))
        count++;
    return heading && count > 1 ? take_heading(parser, words, count, error)
                                : take_match(parser, words, count, match, error);
}

static bool amend(const ResultParser *parser, ContigMatch *match, Error *error)
{
    ContigPart *part = &match->on[INPUT_B];
    const Contig *b = parser->info->contigs[INPUT_B].items[part->contig];
    uint64_t first = part->from;
    if (!match->reverse)
        return result_place(b, first, first + match->length - 1, part, error);
    MummerForm form = parser->info->mummer_form;
    if (!form && parser->section.starts_rise == parser->section.starts_fall)
        return error_set(error, "it does not show along which strand the reverse matches count; "
                                "give --written-as mummer or --written-as mummer-c");
    if (form ? form == MUMMER_PLAIN : parser->section.starts_rise)
        first = b->length + 1 - first;
    return result_place(b, first, first - match->length + 1, part, error);
}

const ResultFormat result_mummer = {recognise, parse, amend};
