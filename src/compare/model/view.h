/* An input as the engines see it. Each strand and reading frame of each record is a "lane", and
 * the lanes lie end to end in one text. Engines know nothing of strands or codons. */
#pragma once

#include "compare/model/alphabet.h"
#include "compare/model/sequence.h"
#include "compare/runtime/pool.h"

typedef struct {
    uint64_t start; /* in the view's text */
    uint32_t record;
    uint8_t shift;
    bool reverse;
} Lane;

typedef struct {
    const Sequence *sequence;
    const Packed *text; /* `built`, or the sequence's text if it needs no change */
    Packed built;
    unsigned unit;            /* letters in a symbol */
    unsigned strands, shifts; /* a record has strands * shifts lanes */
    Pages lanes;
    uint32_t lane_count;
    Locator lane_locator;
} View;

/* A stretch of a record. It starts at its lowest position, from 0, on either strand. */
typedef struct {
    uint32_t record;
    bool reverse;
    uint64_t start, span;
} Locus;

typedef struct {
    const Alphabet *codons; /* NULL keeps the letters as they are */
    int shift;
    bool both_strands;
} ViewShape;

/* A view that builds its own text frees the sequence's. */
bool view_build(View *view, Sequence *sequence, ViewShape shape, Pool *pool, Error *error);
void view_free(View *view);

static inline const Lane *view_lane_at(const View *view, uint64_t position)
{
    return (const Lane *)view->lanes.start + locator_find(&view->lane_locator, position);
}

static inline uint64_t view_lane_length(const View *view, const Lane *lane)
{
    return minus(sequence_record(view->sequence, lane->record)->length, lane->shift) / view->unit;
}

/* The inverse of view_locus. */
uint64_t view_position(const View *view, Locus locus);

/* Where a locus starts when its own strand is read, from 0. */
static inline uint64_t locus_strand_start(Locus locus, const Sequence *sequence)
{
    uint64_t length = sequence_record(sequence, locus.record)->length;
    return locus.reverse ? length - locus.start - locus.span : locus.start;
}

/* Where symbols of the text lie in the input. */
static inline Locus view_locus(const View *view, uint64_t position, uint64_t length)
{
    const Lane *lane = view_lane_at(view, position);
    Locus locus = {lane->record, lane->reverse, lane->shift + (position - lane->start) * view->unit,
                   length * view->unit};
    /* The same formula turns a start along the minus strand into one along the plus strand. */
    locus.start = locus_strand_start(locus, view->sequence);
    return locus;
}
