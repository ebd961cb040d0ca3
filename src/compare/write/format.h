/* The lines of the output formats. */
#pragma once

#include "compare/chance/expectation.h"
#include "compare/write/buffer.h"

typedef enum {
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_PAF,
    FORMAT_MUMMER,
    FORMAT_MUMMER_C,
    FORMAT_MUMMER_3,
    FORMAT_COUNT
} Format;

extern const char *const format_names[FORMAT_COUNT];

static inline bool format_is_mummer(Format format)
{
    return format >= FORMAT_MUMMER;
}

typedef struct {
    Format format;
    const Pair *pair;
    bool substitutions; /* csv and paf have a column for them */
    bool chained;
    const Chance *chance; /* for tsv */
} OutputStyle;

void format_first_line(Buffer *buffer, const OutputStyle *style, uint64_t count, uint32_t longest);

/* A section is a strand of a record of B. Only mummer's format has headings, even for empty ones.
 */
static inline uint64_t format_section_of(Placement placement)
{
    return 2 * (uint64_t)placement.b.record + placement.b.reverse;
}
void format_heading(Buffer *buffer, const OutputStyle *style, uint64_t section);

/* Without the line end, so that more columns can follow. */
void format_match(Buffer *buffer, const OutputStyle *style, const Placement *placement);

/* The letters of `count` symbols of a view. */
void format_symbols(Buffer *buffer, const Pair *pair, const View *view, uint64_t position,
                    size_t count);

/* The lines of up to FORMAT_BATCH stored matches, with the headings that come after `*section`. */
enum { FORMAT_BATCH = 32 };
void format_lines(Buffer *buffer, const OutputStyle *style, const Match *matches, size_t count,
                  uint64_t *section);
