#include "compare/write/format.h"

/* Quoted if need be, on one line, and never a formula to a spreadsheet. */
static void add_cell(Buffer *buffer, const char *text)
{
    bool quoted = strpbrk(text, ",\"");
    if (quoted)
        buffer_add_char(buffer, '"');
    if (*text && strchr("=+-@", *text))
        buffer_add_char(buffer, '\'');
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_char(buffer, '"');
        buffer_add_char(buffer, (unsigned char)*text < ' ' || *text == 0x7f ? '_' : *text);
    }
    buffer_add(buffer, quoted ? "\"," : ",");
}

void format_first_line(Buffer *buffer, const Style *style, uint64_t count, uint32_t longest)
{
    if (style->format != FORMAT_CSV)
        return;
    const Sequence *a = style->pair->a.sequence, *b = style->pair->b.sequence;
    add_cell(buffer, b->title);
    add_cell(buffer, a->title);
    buffer_add_number(buffer, "", (int64_t)count);
    buffer_add_number(buffer, ",", longest);
    buffer_add_number(buffer, ",", (int64_t)b->letters);
    buffer_add_number(buffer, ",", (int64_t)a->letters);
    buffer_add(buffer, ",1,1,\n");
}

void format_heading(Buffer *buffer, const Style *style, uint64_t section)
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

static char *put_csv(char *out, const Style *style, const Placement *match)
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

static inline char *put_aligned(char *out, uint64_t value)
{
    return number_write_aligned(mempcpy(out, "  ", 2), value);
}

static char *put_mummer(char *out, const Style *style, const Placement *match)
{
    const Sequence *a = style->pair->a.sequence;
    char *padded = out + 2 + a->longest_name;
    out = stpcpy(stpcpy(out, "  "), sequence_name(a, match->a.record));
    while (out < padded)
        *out++ = ' ';
    out = put_aligned(out, match->a.start + 1);
    out = put_aligned(out, locus_strand_start(match->b, style->pair->b.sequence) + 1);
    return put_aligned(out, match->length);
}

static char *put_paf_side(char *out, const Sequence *sequence, Locus locus)
{
    out = stpcpy(out, sequence_name(sequence, locus.record));
    *out++ = '\t';
    out = put_field(out, sequence_record(sequence, locus.record)->length, '\t');
    out = put_field(out, locus.start, '\t');
    return put_field(out, locus.start + locus.span, '\t');
}

static char *put_paf(char *out, const Style *style, const Placement *match)
{
    out = put_paf_side(out, style->pair->b.sequence, match->b);
    *out++ = match->b.reverse ? '-' : '+';
    *out++ = '\t';
    out = put_paf_side(out, style->pair->a.sequence, match->a);
    out = put_field(out, match->length - match->substitutions, '\t');
    out = stpcpy(put_field(out, match->length, '\t'), "255");
    return style->substitutions ? number_write(stpcpy(out, "\tNM:i:"), match->substitutions) : out;
}

void format_match(Buffer *buffer, const Style *style, const Placement *placement)
{
    char *out =
        buffer_open(buffer, style->pair->a.sequence->longest_name +
                                style->pair->b.sequence->longest_name + 12 * NUMBER_TEXT_MAX);
    buffer_end_at(buffer, style->format == FORMAT_CSV      ? put_csv(out, style, placement)
                          : style->format == FORMAT_MUMMER ? put_mummer(out, style, placement)
                                                           : put_paf(out, style, placement));
}
