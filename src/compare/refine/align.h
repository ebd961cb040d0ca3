/* The cheapest alignment of a stretch of A with one of B, from end to end. */
#pragma once

#include "compare/model/pair.h"

/* Positions are in the texts of the views. Neither length may exceed CHAIN_GAP_LIMIT. */
typedef struct {
    uint64_t a, b, a_length, b_length;
} Rectangle;

typedef enum {
    STEP_SUBSTITUTION,
    STEP_INSERTION,
    STEP_DELETION,
    STEP_EQUAL,
    STEP_UNKNOWN
} StepKind;
/* The first kinds are the edits. */
enum { EDIT_KINDS = STEP_EQUAL };

/* One column of an alignment, or one whole insertion or deletion. */
typedef struct {
    uint64_t a, b;
    uint32_t length;
    StepKind kind;
} AlignStep;

/* Set `pair`, and leave the rest zero. */
typedef struct {
    const Pair *pair;
    const AlignStep *steps; /* of the last alignment */
    size_t step_count;
    Pages work, step_memory;
} Aligner;

bool align(Aligner *aligner, Rectangle rectangle, Error *error);
void aligner_free(Aligner *aligner);

/* What the column of these two symbols is. */
AlignStep align_column(const Pair *pair, uint64_t a, uint64_t b);
