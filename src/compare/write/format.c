#include "compare/write/format.h"

#include <stdio.h>

#include "compare/chance/complexity.h"

const char *const format_names[] = {"csv", "tsv", "paf", "mummer", "mummer-c", "mummer-3"};

/* On one line, never a formula to a spreadsheet, and quoted if it holds a `special` character. */
static void add_cell(Buffer *buffer, const char *text, const char *special, char separator)
{
    bool guarded = *text && strchr("=+-@", *text);
    bool quoted = strpbrk(text, special) || (guarded && strchr(special, '\''));
    if (quoted)
        buffer_add_char(buffer, '"');
    if (guarded)
        buffer_add_char(buffer, '\'');
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_char(buffer, '"');
        buffer_add_char(buffer, (unsigned char)*text < ' ' || *text == 0x7f ? '_' : *text);
    }
    if (quoted)
        buffer_add_char(buffer, '"');
    buffer_add_char(buffer, separator);
}

void format_first_line(Buffer *buffer, const OutputStyle *style, uint64_t count, uint32_t longest)
{
    if (style->format == FORMAT_TSV) {
        buffer_add(buffer, "a_name\ta_start\ta_end\ta_strand\tb_name\tb_start\tb_end\tb_strand\t"
                           "length\tsubstitutions\texpected\tlow_complexity\tsequence");
        buffer_add(buffer,
                   style->chained ? "\tchain\tone_to_one\ta_distance\tb_distance\tedits\n" : "\n");
    }
    if (style->format != FORMAT_CSV)
        return;
    const Sequence *a = style->pair->a.sequence, *b = style->pair->b.sequence;
    add_cell(buffer, b->title, ",\"", ',');
    add_cell(buffer, a->title, ",\"", ',');
    buffer_add_number(buffer, "", (int64_t)count);
    buffer_add_number(buffer, ",", longest);
    buffer_add_number(buffer, ",", (int64_t)b->letters);
    buffer_add_number(buffer, ",", (int64_t)a->letters);
    buffer_add(buffer, ",1,1,\n");
}

void format_heading(Buffer *buffer, const OutputStyle *style, uint64_t section)
{
    buffer_add(buffer, "> ");
    buffer_add(buffer, sequence_name(style->pair->b.sequence, (uint32_t)(section / 2)));
    buffer_add(buffer, section % 2 ? " Reverse\n" : "\n");
}

static inline char *put_field(char *out, uint64_t value, char separator)
{
    out = number_write(out, value);
    *out = separator;
    return out + 1;
}

static char *put_csv(char *out, const OutputStyle *style, const Placement *match)
{
    uint64_t a = sequence_offset(style->pair->a.sequence, match->a.record) + match->a.start;
    uint64_t b = sequence_offset(style->pair->b.sequence, match->b.record) + match->b.start;
    bool b_minus = match->b.reverse != match->flipped;
    out = put_field(out, b + (b_minus ? match->b.span : 1), ',');
    out = put_field(out, a + (match->flipped ? match->a.span : 1), ',');
    out = put_field(out, b + (b_minus ? 1 : match->b.span), ',');
    out = put_field(out, a + (match->flipped ? 1 : match->a.span), ',');
    out = put_field(out, match->length, ',');
    return style->substitutions ? put_field(out, match->substitutions, ',') : out;
}

static inline char *put_gap(char *out)
{
    out[0] = out[1] = ' ';
    return out + 2;
}

static inline char *put_aligned(char *out, uint64_t value)
{
    return number_write_aligned(put_gap(out), value);
}

static char *put_mummer(char *out, const OutputStyle *style, const Placement *match)
{
    const Sequence *a = style->pair->a.sequence;
    if (style->format != FORMAT_MUMMER_3) {
        char *padded = out + 4 + a->longest_name;
        out = sequence_put_name(put_gap(out), a, match->a.record);
        for (; out < padded; out += NAME_CHUNK)
            memset(out, ' ', NAME_CHUNK);
        out = padded;
    }
    out = number_write_aligned(out, match->a.start + 1);
    out = put_aligned(out, style->format == FORMAT_MUMMER_C && match->b.reverse
                               ? match->b.start + match->b.span
                               : locus_strand_start(match->b, style->pair->b.sequence) + 1);
    return put_aligned(out, match->length);
}

static char *put_paf_side(char *out, const Sequence *sequence, Locus locus)
{
    out = sequence_put_name(out, sequence, locus.record);
    *out++ = '\t';
    out = put_field(out, sequence_record(sequence, locus.record)->length, '\t');
    out = put_field(out, locus.start, '\t');
    return put_field(out, locus.start + locus.span, '\t');
}

static char *put_paf(char *out, const OutputStyle *style, const Placement *match)
{
    out = put_paf_side(out, style->pair->b.sequence, match->b);
    *out++ = match->b.reverse ? '-' : '+';
    *out++ = '\t';
    out = put_paf_side(out, style->pair->a.sequence, match->a);
    out = put_field(out, match->length - match->substitutions, '\t');
    out = stpcpy(put_field(out, match->length, '\t'), "255");
    return style->substitutions ? number_write(stpcpy(out, "\tNM:i:"), match->substitutions) : out;
}

void format_symbols(Buffer *buffer, const Pair *pair, const View *view, uint64_t position,
                    size_t count)
{
    char *out = buffer_open(buffer, count);
    packed_unpack(view->text, position, count, (uint8_t *)out);
    for (size_t i = 0; i < count; i++)
        out[i] = pair->alphabet.letters[(uint8_t)out[i]];
    buffer_end_at(buffer, out + count);
}

static void add_tsv_side(Buffer *buffer, const Sequence *sequence, Locus locus, bool minus)
{
    /* R's read.table gives these three a meaning. */
    add_cell(buffer, sequence_name(sequence, locus.record), "\"'#", '\t');
    buffer_add_number(buffer, "", (int64_t)(locus.start + (minus ? locus.span : 1)));
    buffer_add_number(buffer, "\t", (int64_t)(locus.start + (minus ? 1 : locus.span)));
    buffer_add(buffer, minus ? "\t-\t" : "\t+\t");
}

__attribute__((noinline)) static void add_tsv(Buffer *buffer, const OutputStyle *style,
                                              const Placement *match)
{
    const Pair *pair = style->pair;
    add_tsv_side(buffer, pair->a.sequence, match->a, match->flipped);
    add_tsv_side(buffer, pair->b.sequence, match->b, match->b.reverse != match->flipped);
    buffer_add_number(buffer, "", match->length);
    buffer_add_number(buffer, "\t", match->substitutions);
    char *out = buffer_open(buffer, NUMBER_TEXT_MAX);
    buffer_end_at(buffer, out + snprintf(out, NUMBER_TEXT_MAX, "\t%.2e",
                                         chance_of_match(style->chance, match)));
    buffer_add(buffer, complexity_is_low(pair, match) ? "\tTRUE\t" : "\tFALSE\t");
    format_symbols(buffer, pair, &pair->a, pair_position_in_a(pair, match), match->length);
}

static inline void add_match(Buffer *buffer, const OutputStyle *style, const Placement *placement)
{
    if (style->format == FORMAT_TSV) {
        add_tsv(buffer, style, placement);
        return;
    }
    char *out =
        buffer_open(buffer, style->pair->a.sequence->longest_name +
                                style->pair->b.sequence->longest_name + 12 * NUMBER_TEXT_MAX);
    buffer_end_at(buffer, style->format == FORMAT_CSV   ? put_csv(out, style, placement)
                          : style->format == FORMAT_PAF ? put_paf(out, style, placement)
                                                        : put_mummer(out, style, placement));
}

void format_match(Buffer *buffer, const OutputStyle *style, const Placement *placement)
{
    add_match(buffer, style, placement);
}

/* Placing many matches before formatting any lets the cache misses in their records overlap. */
__attribute__((flatten)) void format_lines(Buffer *buffer, const OutputStyle *style,
                                           const Match *matches, size_t count, uint64_t *section)
{
    /* Copies, since the compiler must assume that writing text changes whatever it points to. */
    const OutputStyle own_style = *style;
    Buffer text = *buffer;
    Placement placements[FORMAT_BATCH];
    for (size_t i = 0; i < count; i++) {
        placements[i] = pair_place_match(style->pair, matches[i]);
        __builtin_prefetch(sequence_name(style->pair->a.sequence, placements[i].a.record));
    }
    for (size_t i = 0; i < count; i++) {
        while (format_is_mummer(own_style.format) && *section < format_section_of(placements[i]))
            format_heading(&text, style, ++*section);
        add_match(&text, &own_style, &placements[i]);
        buffer_add_char(&text, '\n');
    }
    *buffer = text;
}
