/* A stretch that two sequences share, as a saved comparison gives it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SEQUENCE_A, SEQUENCE_B, SEQUENCES };

/* From 0, with records laid end to end. `to` is one past the last position. */
typedef struct {
    uint64_t from, to;
} Span;

typedef struct {
    Span on[SEQUENCES];
    uint64_t length; /* as the result states it: in codon modes, it counts codons */
    bool reverse;
} Match;
