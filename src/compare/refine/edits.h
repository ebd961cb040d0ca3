/* Lists the differences between a stretch of A and one of B: 241C>T;300delAC;412insG. */
#pragma once

#include "compare/write/format.h"

typedef struct {
    const Style *style;
    Buffer *text;
    bool listed; /* something on this line, so the next edit needs a separator */
    Pages work;
} Editor;

/* Positions are in the texts of the views. */
void edits_list_substitutions(Editor *editor, uint64_t a, uint64_t b, uint64_t length);
/* Those of the cheapest alignment. Neither length may exceed CHAIN_GAP_LIMIT. */
bool edits_list_aligned(Editor *editor, uint64_t a, size_t a_length, uint64_t b, size_t b_length,
                        Error *error);
