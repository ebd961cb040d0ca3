/* The lines of the three output formats. */
#pragma once

#include "compare/model/pair.h"
#include "compare/write/buffer.h"

typedef enum { FORMAT_CSV, FORMAT_MUMMER, FORMAT_PAF } Format;

typedef struct {
    Format format;
    const Pair *pair;
    bool substitutions; /* have a column */
} Style;

void format_first_line(Buffer *buffer, const Style *style, uint64_t count, uint32_t longest);

/* A section is a strand of a record of B. Only mummer's format has headings, even for empty ones.
 */
static inline uint64_t format_section_of(Placement placement)
{
    return 2 * (uint64_t)placement.b.record + placement.b.reverse;
}
void format_heading(Buffer *buffer, const Style *style, uint64_t section);

/* Without the line end, so that more columns can follow. */
void format_match(Buffer *buffer, const Style *style, const Placement *placement);
