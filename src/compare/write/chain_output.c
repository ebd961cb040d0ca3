#include "compare/write/chain_output.h"

#include <stdlib.h>

#include "compare/refine/links.h"

enum { FLUSH_SIZE = 1 << 16 };

/* The text around the columns that a chain adds to a line. */
typedef struct {
    const char *chain, *one_to_one[2], *a_distance, *b_distance, *no_distances, *edits, *end;
} ChainColumns;

static const ChainColumns columns_by_format[FORMAT_COUNT] = {
    [FORMAT_CSV] = {"", {"", ""}, ",", ",", ",,", ",", ",\n"},
    [FORMAT_TSV] = {"\t", {"\tFALSE", "\tTRUE"}, "\t", "\t", "\t\t", "\t", "\n"},
    [FORMAT_PAF] = {"\tch:i:", {"\ttp:A:S", "\ttp:A:P"}, "\tda:i:", "\tdb:i:", "", "\ted:Z:", "\n"},
};

typedef struct {
    const Output *output;
    ChainTotals *totals;
    Buffer text;
} ChainWriter;

/* As 241C>T, 300delAC or 412insG. A codon's position is that of its first base as it is read. */
static void add_edit(Buffer *text, const OutputStyle *style, const char *separator, AlignStep edit)
{
    const Pair *pair = style->pair;
    Locus locus = view_locus(&pair->a, edit.a - (edit.kind == STEP_INSERTION), 1);
    if (style->format == FORMAT_CSV)
        locus.start += sequence_offset(pair->a.sequence, locus.record);
    buffer_add_number(text, separator, (int64_t)(locus.start + (locus.reverse ? locus.span : 1)));
    buffer_add(text, edit.kind == STEP_DELETION ? "del" : "");
    if (edit.kind != STEP_INSERTION)
        format_symbols(text, pair, &pair->a, edit.a, edit.length);
    buffer_add(text, edit.kind == STEP_INSERTION ? "ins" : edit.kind == STEP_DELETION ? "" : ">");
    if (edit.kind != STEP_DELETION)
        format_symbols(text, pair, &pair->b, edit.b, edit.length);
}

static bool write_link(void *context, const ChainLink *link, Error *error)
{
    ChainWriter *writer = context;
    const OutputStyle *style = &writer->output->style;
    const ChainColumns *columns = &columns_by_format[style->format];
    Buffer *text = &writer->text;
    Placement placement = pair_place_hit(style->pair, link->hit);
    format_match(text, style, &placement);
    buffer_add_number(text, columns->chain, (int64_t)link->chain);
    buffer_add(text, columns->one_to_one[link->one_to_one]);
    if (link->follows) {
        buffer_add_number(text, columns->a_distance, link->distance.a);
        buffer_add_number(text, columns->b_distance, link->distance.b);
    } else {
        buffer_add(text, columns->no_distances);
        writer->totals->one_to_one += link->one_to_one;
    }
    buffer_add(text, columns->edits);
    for (size_t i = 0; i < link->edits->count; i++) {
        AlignStep edit = *edit_list_at(link->edits, i);
        add_edit(text, style, i ? ";" : "", edit);
        writer->totals->edits[edit.kind]++;
    }
    buffer_add(text, columns->end);
    if (writer->output->tally) {
        Match match = pair_match_of(style->pair, placement);
        complexity_tally_add(writer->output->tally, &match, 1);
    }
    return text->used < FLUSH_SIZE || output_flush(writer->output, text, error);
}

bool chain_output(const Output *output, const Store *store, const Query *query, ChainTotals *totals,
                  Error *error)
{
    ChainWriter writer = {.output = output, .totals = totals};
    format_first_line(&writer.text, &output->style, store_count(store), store_longest(store));
    bool good = links_each(store, output->style.pair, query, write_link, &writer, error) &&
                output_flush(output, &writer.text, error);
    free(writer.text.data);
    return good;
}
