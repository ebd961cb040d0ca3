#include "compare/model/pair.h"

#include <inttypes.h>

/* A reverse match can be found on the reverse strand of either input. */
static bool reverses_a(const Sequence *a, const Sequence *b, const Query *query)
{
    if (sequence_is_protein(a) || sequence_is_protein(b))
        return !sequence_is_protein(a);
    /* Doubling the smaller input is cheaper, but codons, extension and chains have a direction. */
    return a->letters < b->letters && query->mode == MODE_NUC &&
           query->identity == IDENTITY_EXACT && query->chain_gap == NO_CHAIN;
}

bool pair_build(Pair *pair, Sequence sequences[2], const Query *query, Pool *pool, Error *error)
{
    Sequence *a = &sequences[0], *b = &sequences[1];
    *pair = (Pair){.a_is_smaller = a->letters < b->letters};
    if (smaller(a->letters, b->letters) > SMALLER_INPUT_LIMIT)
        return error_set(error,
                         "the smaller input is over the limit of %" PRIu64 " billion letters",
                         SMALLER_INPUT_LIMIT / 1000000000);
    alphabet_init(&pair->alphabet, query->mode, query->residues);
    const Alphabet *codons = query->mode == MODE_NUC ? NULL : &pair->alphabet;
    bool reverse_a = reverses_a(a, b, query);
    ViewShape a_shape = {sequence_is_protein(a) ? NULL : codons, query->shifts[0], reverse_a};
    ViewShape b_shape = {sequence_is_protein(b) ? NULL : codons, query->shifts[1],
                         !reverse_a && !sequence_is_protein(b)};
    return view_build(&pair->a, a, a_shape, pool, error) &&
           view_build(&pair->b, b, b_shape, pool, error);
}

void pair_free(Pair *pair)
{
    view_free(&pair->a);
    view_free(&pair->b);
}

Match pair_hit_of(const Pair *pair, Placement placement)
{
    if (pair->a.strands == 2) {
        placement.a.reverse = placement.b.reverse;
        placement.b.reverse = false;
    }
    return (Match){view_position(&pair->b, placement.b), view_position(&pair->a, placement.a),
                   placement.length, placement.substitutions};
}
