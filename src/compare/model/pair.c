#include "compare/model/pair.h"

#include <inttypes.h>

/* With bases, the reverse strand of one input finds every reverse match. Doubling the smaller
 * input takes less memory. But doubling B makes the search meet the matches in the order of the
 * output, and extension, chains and uniqueness are defined along A's forward strand. */
static bool reverses_a(const Sequence sequences[2], const Query *query)
{
    return 5 * sequences[0].letters < 4 * sequences[1].letters &&
           query->identity == IDENTITY_EXACT && query->chain_gap == NO_CHAIN && !query->unique;
}

static ViewShape shape_of(const Pair *pair, const Sequence sequences[2], int side,
                          const Query *query)
{
    if (query->mode == MODE_NUC)
        return (ViewShape){.both_strands = side == (reverses_a(sequences, query) ? 0 : 1)};
    if (sequence_is_protein(&sequences[side]))
        return (ViewShape){0};
    return (ViewShape){&pair->alphabet, query->shifts[side], true};
}

bool pair_build(Pair *pair, Sequence sequences[2], const Query *query, Pool *pool, Error *error)
{
    Sequence *a = &sequences[0], *b = &sequences[1];
    *pair = (Pair){0};
    if (smaller(a->letters, b->letters) > SMALLER_INPUT_LIMIT)
        return error_set(error,
                         "the smaller input is over the limit of %" PRIu64 " billion letters",
                         SMALLER_INPUT_LIMIT / 1000000000);
    alphabet_init(&pair->alphabet, query->mode, query->residues);
    return view_build(&pair->a, a, shape_of(pair, sequences, 0, query), pool, error) &&
           view_build(&pair->b, b, shape_of(pair, sequences, 1, query), pool, error);
}

void pair_free(Pair *pair)
{
    view_free(&pair->a);
    view_free(&pair->b);
}

Match pair_hit_of(const Pair *pair, Placement placement)
{
    placement.a.reverse = pair->b.strands == 2 ? placement.flipped : placement.b.reverse;
    placement.b.reverse ^= placement.a.reverse;
    return (Match){view_position(&pair->b, placement.b), view_position(&pair->a, placement.a),
                   placement.length, placement.substitutions};
}

void pair_store_form(const Pair *pair, Match *matches, size_t count)
{
    if (pair->a.strands == 2 || pair->a.unit > 1 || pair->b.unit > 1 || pair->b.strands == 1) {
        for (size_t i = 0; i < count; i++)
            matches[i] = pair_match_of(pair, pair_place_hit(pair, matches[i]));
        return;
    }
    /* The usual case is quicker: A's view is its own text, and each lane of B's only moves. */
    uint64_t lane_start = 0, lane_length = 0, lane_key = 0;
    for (Match *match = matches; match < matches + count; match++) {
        if (match->b - lane_start >= lane_length) {
            const Lane *lane = view_lane_at(&pair->b, match->b);
            const Record *record = sequence_record(pair->b.sequence, lane->record);
            lane_start = lane->start;
            lane_length = record->length;
            lane_key = 2 * record->start + (lane->reverse ? record->length : 0);
        }
        match->b += lane_key - lane_start;
        match->a *= 2;
    }
}
