/* With --min-identity, leaves out in bulk the exact matches that an earlier one grows over.
 *
 * A perfect tandem repeat and a mutated copy share a quadratic number of exact matches: one for
 * each mutation and each period. Whether a match is covered depends only on the symbols near its
 * start, so the answer for one period of a perfect repeat holds for all the others, whichever text
 * has it. */
#pragma once

#include "compare/search/crowd.h"

/* What was left of a group of the crowd's entries at the last row that asked for it. */
typedef struct {
    uint64_t first_entry, row;
    uint32_t first, count; /* in `kept` */
    bool reusable;         /* y was seen to repeat there, so every entry was judged */
} GroupAnswer;

/* One thread's answers. Starts zeroed. */
enum { ANSWER_BITS = 14 };
struct Coverings {
    GroupAnswer answers[1 << ANSWER_BITS];
    uint64_t *kept;
    size_t kept_count, kept_room;
};

/* Takes sorted entries with one hash and one symbol before, and returns those that may start a
 * match at a row. Changes `*count` to suit. The result is valid until the next call. */
const uint64_t *covered_drop(const Crowd *crowd, Coverings *memory, uint64_t row,
                             const uint64_t *entries, size_t *count);
