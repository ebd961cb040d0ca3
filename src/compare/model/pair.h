/* The two inputs side by side, and the coordinates of a match between them.
 *
 * A match has three forms:
 * - a hit is a Match whose a and b are positions in the texts of the views, as the search sees it;
 * - a Placement gives records, strands and positions, as users see it;
 * - a stored Match sorts in the order of the output. Its b rises through the records of B, in each
 *   through the forward and then the reverse strand. Its a is twice its lowest position in A's own
 *   text, plus one if it is flipped. */
#pragma once

#include "compare/model/match.h"
#include "compare/model/view.h"

/* A match is no longer than the smaller input, and its length has 32 bits. */
#define SMALLER_INPUT_LIMIT UINT64_C(4000000000)

/* A stored match leaves the bits of b above these free, and they are ignored. */
enum { PAIR_KEY_BITS = 40 };

typedef struct {
    Alphabet alphabet;
    View a, b;
} Pair;

/* A is always forward here, so b.reverse says whether the two run in opposite directions. */
typedef struct {
    Locus a, b;
    uint32_t length, substitutions;
    bool flipped; /* the codons are read on A's minus strand, and on the other strand of B */
} Placement;

/* The pair is to be freed whatever the result. */
bool pair_build(Pair *pair, Sequence sequences[2], const Query *query, Pool *pool, Error *error);
void pair_free(Pair *pair);

Match pair_hit_of(const Pair *pair, Placement placement);

/* Where the match's symbols start in A's view, read in the direction in which they are shown. */
static inline uint64_t pair_position_in_a(const Pair *pair, const Placement *placement)
{
    Locus a = placement->a;
    a.reverse = placement->flipped;
    return view_position(&pair->a, a);
}

static inline Placement pair_place_hit(const Pair *pair, Match hit)
{
    Placement placement = {view_locus(&pair->a, hit.a, hit.length),
                           view_locus(&pair->b, hit.b, hit.length), hit.length, hit.substitutions,
                           false};
    /* Bases match on both strands at once, but codons only on the strand that they are read on. */
    placement.flipped = placement.a.reverse && pair->a.unit > 1;
    placement.b.reverse ^= placement.a.reverse;
    placement.a.reverse = false;
    return placement;
}

static inline Placement pair_place_match(const Pair *pair, Match match)
{
    const Sequence *a = pair->a.sequence, *b = pair->b.sequence;
    match.b &= low_bits(PAIR_KEY_BITS);
    Placement placement = {.a = {.record = sequence_record_at(a, match.a / 2),
                                 .span = (uint64_t)match.length * pair->a.unit},
                           .b = {.record = sequence_record_at(b, match.b / 2),
                                 .span = (uint64_t)match.length * pair->b.unit},
                           .length = match.length,
                           .substitutions = match.substitutions,
                           .flipped = match.a % 2};
    placement.a.start = match.a / 2 - sequence_record(a, placement.a.record)->start;
    const Record *record = sequence_record(b, placement.b.record);
    uint64_t along = match.b - 2 * record->start;
    placement.b.reverse = along >= record->length;
    placement.b.start = placement.b.reverse ? 2 * record->length - along - placement.b.span : along;
    return placement;
}

static inline uint64_t pair_key_of(const Pair *pair, Locus b)
{
    const Record *record = sequence_record(pair->b.sequence, b.record);
    return 2 * record->start + (b.reverse ? record->length : 0) +
           locus_strand_start(b, pair->b.sequence);
}

static inline Match pair_match_of(const Pair *pair, Placement placement)
{
    uint64_t a = sequence_record(pair->a.sequence, placement.a.record)->start + placement.a.start;
    return (Match){pair_key_of(pair, placement.b), 2 * a + placement.flipped, placement.length,
                   placement.substitutions};
}

/* Turns hits into stored matches, in place. */
void pair_store_form(const Pair *pair, Match *matches, size_t count);
