#include "dots/contig_files.h"

#include <ctype.h>
#include <string.h>

#include "dots/text_lines.h"

static bool add_row(ContigList lists[INPUTS], char *line, Error *error)
{
    char *last_tab = strrchr(line, '\t');
    uint64_t length;
    if ((*line != 'A' && *line != 'B') || line[1] != '\t' || last_tab == line + 1 ||
        !line_number_cell(last_tab + 1, 0, &length))
        return error_set(error, "expected A or B, a name and a length, with tabs between them");
    *last_tab = '\0';
    return contigs_append(&lists[*line - 'A'], line + 2, length, error);
}

bool contigs_read_table(ContigList lists[INPUTS], FILE *file, const char *path, Error *error)
{
    TextLines lines = {.file = file, .path = path};
    while (lines_next(&lines))
        if (!add_row(lists, lines.text, error))
            return lines_blame(&lines, error);
    return lines_ended(&lines, error) &&
           ((lists[INPUT_A].count && lists[INPUT_B].count) ||
            error_set(error, "%s must list the records of both A and B", path));
}

/* Reads the rest of a line, and keeps its first word. */
static char *take_first_word(FILE *file, char word[TEXT_LINE_MAX])
{
    size_t size = 0;
    for (int byte; (byte = getc_unlocked(file)) != EOF && byte != '\n' && byte != '\r';)
        if (size < TEXT_LINE_MAX - 1 && (size || !isblank(byte)))
            word[size++] = (char)byte;
    word[size] = '\0';
    word[strcspn(word, " \t")] = '\0';
    return word;
}

/* Up to the next header, whose '>' it takes too. */
static uint64_t count_letters(FILE *file)
{
    char comment[TEXT_LINE_MAX];
    uint64_t letters = 0;
    for (int byte; (byte = getc_unlocked(file)) != EOF && byte != '>';) {
        if (byte == ';')
            take_first_word(file, comment);
        else
            letters += byte > ' ' && byte < 0x7f && !isdigit(byte);
    }
    return letters;
}

bool contigs_read_fasta(ContigList *list, FILE *file, const char *path, Error *error)
{
    char name[TEXT_LINE_MAX];
    bool starts_well = count_letters(file) == 0;
    while (starts_well && !feof(file) && !ferror(file)) {
        take_first_word(file, name);
        if (!contigs_append(list, name, count_letters(file), error))
            return false;
    }
    if (ferror(file))
        return error_errno(error, "cannot read %s", path);
    return list->count || error_set(error, "%s does not start with a FASTA header", path);
}
