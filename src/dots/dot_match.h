/* A match between the inputs A and B: as a result states it, and as a plot draws it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { INPUT_A, INPUT_B, INPUTS };
/* Exact in a double. */
#define POSITION_LIMIT UINT64_C(1000000000000000)

/* Where a match lies in one input. */
typedef struct {
    uint64_t from;   /* its lowest position in the contig, from 0 */
    uint32_t size;   /* in positions */
    uint32_t contig; /* an index into the input's ContigList */
} ContigPart;

typedef struct {
    ContigPart on[INPUTS];
    uint32_t length; /* as the result states it: in codon modes, it counts codons */
    bool reverse;    /* it is on opposite strands of A and B */
} ContigMatch;

/* Positions along an axis of the plot, from 0. `to` is one past the last. */
typedef struct {
    uint64_t from, to;
} DotSpan;

typedef struct {
    DotSpan on[INPUTS];
    uint32_t length;
    bool reverse; /* the line falls */
} DotLine;

/* The two kinds of callback. */
typedef void ContigMatchTaker(void *context, const ContigMatch *match);
typedef void DotLineTaker(void *context, const DotLine *line);
