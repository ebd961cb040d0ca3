#include "dots/match_reader.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

static const ResultFormat *const formats[] = {&result_tsv, &result_paf, &result_csv,
                                              &result_mummer};

static bool choose_format(MatchReader *reader, Error *error)
{
    TextLines *lines = &reader->parser.lines;
    if (strchr(lines->text, '\r'))
        return error_set(error, "%s has lines that end in CR alone; save it with LF or CRLF",
                         lines->path);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        reader->format = formats[i];
        if (reader->format->recognise(&reader->parser))
            return true;
    }
    return error_set(
        error,
        "%s is not a result of cmp_mp: its first line is not tsv, paf or mummer, nor the csv's "
        "\"B,A,matches,longest,length of B,length of A,1,1,\" in plain whole numbers",
        lines->path);
}

static bool parse_all(MatchReader *reader, ContigMatchTaker *take, void *context, Error *error)
{
    TextLines *lines = &reader->parser.lines;
    while (lines_next(lines)) {
        ContigMatch match = {0};
        ResultRow row = reader->format->parse(&reader->parser, &match, error);
        if (row == ROW_BAD)
            return lines_blame(lines, error);
        if (row != ROW_MATCH)
            continue;
        for (int side = 0; side < INPUTS; side++)
            reader->info.in_codons[side] = match.on[side].size / 2 > match.length;
        reader->count++;
        take(context, &match);
    }
    return lines_ended(lines, error);
}

static void write_match(void *file, const ContigMatch *match)
{
    fwrite_unlocked(match, sizeof *match, 1, file);
}

bool match_reader_keep(MatchReader *reader, Error *error)
{
    if (reader->copy)
        return true;
    int fd = file_temporary();
    reader->copy = fd < 0 ? NULL : fdopen(fd, "w+");
    if (reader->copy && !parse_all(reader, write_match, reader->copy, error))
        return false;
    return (reader->copy && fflush(reader->copy) == 0 && !ferror(reader->copy)) ||
           error_errno(error, "cannot keep the matches in %s (TMPDIR names another folder)",
                       file_temporary_folder());
}

/* Where the result does not name an input, its first contig does. */
static bool finish_input(MatchReader *reader, int side, Error *error)
{
    ContigList *contigs = &reader->info.contigs[side];
    char *name = reader->info.names[side];
    if (!contigs->count)
        return error_set(error, "%s holds no match", reader->parser.lines.path);
    contigs_pack(contigs);
    if (*name)
        return true;
    text_format(name, INPUT_NAME_MAX, "%.200s", contigs->items[0]->name);
    if (contigs->count > 1)
        text_append(name, INPUT_NAME_MAX, " and %zu more", contigs->count - 1);
    return true;
}

/* The first line of a csv result describes the inputs. In the other formats it may be a match. */
static bool start(MatchReader *reader, Error *error)
{
    ResultParser *parser = &reader->parser;
    if (!lines_next(&parser->lines))
        return lines_ended(&parser->lines, error);
    if (!choose_format(reader, error))
        return false;
    parser->lines.put_back = reader->format != &result_csv;
    if (!parser->lines.put_back && reader->format->parse(parser, NULL, error) == ROW_BAD)
        return lines_blame(&parser->lines, error);
    return (reader->info.contigs_known && !reader->format->amend) ||
           match_reader_keep(reader, error);
}

bool match_reader_open(MatchReader *reader, FILE *file, const char *path, Error *error)
{
    reader->parser = (ResultParser){.lines = {.file = file, .path = path}, .info = &reader->info};
    reader->info.contigs_known = reader->info.contigs[INPUT_A].count > 0;
    return start(reader, error) && finish_input(reader, INPUT_A, error) &&
           finish_input(reader, INPUT_B, error);
}

void match_reader_close(MatchReader *reader)
{
    if (reader->copy)
        fclose(reader->copy);
    for (int side = 0; side < INPUTS; side++)
        contigs_free(&reader->info.contigs[side]);
}

bool match_reader_each(MatchReader *reader, ContigMatchTaker *take, void *context, Error *error)
{
    if (!reader->copy)
        return parse_all(reader, take, context, error);
    bool good = fseek(reader->copy, 0, SEEK_SET) == 0;
    for (ContigMatch match; good && fread_unlocked(&match, sizeof match, 1, reader->copy);) {
        if (reader->format->amend && !reader->format->amend(&reader->parser, &match, error))
            return error_set(error, "%s: %s", reader->parser.lines.path, error->message);
        take(context, &match);
    }
    return (good && !ferror(reader->copy)) || error_errno(error, "cannot read a temporary file");
}

typedef struct {
    const ContigList *contigs;
    DotLineTaker *take;
    void *context;
} LineForwarder;

static void forward_line(void *context, const ContigMatch *match)
{
    const LineForwarder *forwarder = context;
    DotLine line = contigs_line(forwarder->contigs, match);
    forwarder->take(forwarder->context, &line);
}

bool match_reader_each_line(MatchReader *reader, DotLineTaker *take, void *context, Error *error)
{
    LineForwarder forwarder = {reader->info.contigs, take, context};
    return match_reader_each(reader, forward_line, &forwarder, error);
}
