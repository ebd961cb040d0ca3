/* A repeat has a chain to each of its copies, and the differences between copies are no edits. So
 * chains take their turn by score, and each claims the letters that it aligns in both inputs. An
 * edit is listed only if no better chain has claimed its place in either. */
#include "compare/refine/links.h"

#include <stdlib.h>

/* A chain with fewer unclaimed symbols may be chance, or the edge of a repeat. */
enum { ENOUGH_BASES = 65, ENOUGH_RESIDUES = 22 };

typedef struct {
    const View *view;
    Pages bits; /* one for each letter of the input, whatever the strand and frame */
} Claims;

typedef struct {
    const Query *query;
    LinkVisit *visit;
    void *context;
    Chains chains;
    Aligner aligner;
    Claims claims[2];
    uint64_t chain_count;
    EditList edits, next_edits; /* of the link at hand, and of the one after it */
} Linker;

/* Claims the symbols of a range, or else counts those that are unclaimed. */
ALWAYS_INLINE uint64_t scan_claims(Claims *claims, uint64_t position, uint64_t length, bool claim)
{
    Locus locus = view_locus(claims->view, position, length);
    uint64_t at = sequence_offset(claims->view->sequence, locus.record) + locus.start,
             unclaimed = 0;
    for (uint64_t end = at + locus.span, count; at < end; at += count) {
        count = smaller(end - at, 64 - at % 64);
        uint64_t *word = (uint64_t *)claims->bits.start + at / 64;
        uint64_t fresh = UINT64_MAX >> (64 - count) << at % 64 & ~*word;
        if (claim)
            *word |= fresh;
        else if (fresh)
            unclaimed += (uint64_t)__builtin_popcountll(fresh);
    }
    return unclaimed / claims->view->unit;
}

static uint64_t count_unclaimed(Linker *linker, uint64_t a, uint64_t b, uint64_t length)
{
    return smaller(scan_claims(&linker->claims[0], a, length, false),
                   scan_claims(&linker->claims[1], b, length, false));
}

/* Drops the edits from `first` on that a better chain has claimed, and then claims the rectangle.
 * What one side has in excess is left for a chain of its own: it may have moved. */
static void claim(Linker *linker, Rectangle rectangle, EditList *list, size_t first)
{
    size_t count = list->count;
    list->count = first;
    for (size_t i = first; i < count; i++) {
        AlignStep edit = *edit_list_at(list, i);
        if (count_unclaimed(linker, edit.a, edit.b, 1))
            *edit_list_at(list, list->count++) = edit;
    }
    uint64_t length = smaller(rectangle.a_length, rectangle.b_length);
    scan_claims(&linker->claims[0], rectangle.a, length, true);
    scan_claims(&linker->claims[1], rectangle.b, length, true);
}

/* The symbols from a position to the start or the end of its lane. */
static uint64_t room_in_lane(const View *view, uint64_t position, bool forward)
{
    const Lane *lane = view_lane_at(view, position);
    return forward ? lane->start + view_lane_length(view, lane) - position : position - lane->start;
}

static bool is_one_to_one(Linker *linker, const ChainNode *node)
{
    const Pair *pair = linker->chains.pair;
    uint64_t shorter_lane =
        smaller(view_lane_length(&pair->a, node->a_lane),
                view_lane_length(&pair->b, view_lane_at(&pair->b, node->hit.b)));
    uint64_t enough = pair->alphabet.residues ? ENOUGH_RESIDUES : ENOUGH_BASES, unclaimed = 0;
    enough = smaller(enough, 1 + shorter_lane / 4);
    for (; node && unclaimed < enough; node = chains_next(&linker->chains, node))
        unclaimed += count_unclaimed(linker, node->hit.a, node->hit.b, node->hit.length);
    return unclaimed >= enough;
}

static bool extend(Linker *linker, Rectangle room, Extension how, EditList *list, Error *error)
{
    if (!room.a_length || !room.b_length ||
        !count_unclaimed(linker, how.forward ? room.a : room.a + room.a_length - 1,
                         how.forward ? room.b : room.b + room.b_length - 1, 1))
        return true;
    size_t first = list->count;
    if (!edits_beyond(&linker->aligner, &room, how, list, error))
        return false;
    claim(linker, room, list, first);
    return true;
}

/* Looks for edits before a chain's first hit, or after its last. */
static bool extend_chain(Linker *linker, Match hit, bool forward, Error *error)
{
    const Pair *pair = linker->chains.pair;
    uint64_t a = hit.a + (forward ? hit.length : 0), b = hit.b + (forward ? hit.length : 0);
    uint64_t a_room = room_in_lane(&pair->a, a, forward),
             b_room = room_in_lane(&pair->b, b, forward);
    Rectangle room = {forward ? a : a - a_room, forward ? b : b - b_room, a_room, b_room};
    return extend(linker, room, (Extension){forward, true, linker->query->min_length},
                  &linker->edits, error);
}

static bool is_within(HitDistance distance, int reach, int drift)
{
    return distance.a <= reach && distance.b <= reach && llabs(distance.a - distance.b) <= drift;
}

/* Gives the overlap of two hits to the earlier one, except for an end that has fewer substitutions
 * in the later. Shortens `earlier` to suit, and returns the later one's own part. */
static Match share_overlap(const Pair *pair, Match *earlier, Match later)
{
    uint32_t overlap = (uint32_t)chain_overlap(chain_distance(*earlier, later)), given = 0;
    uint64_t a_end = earlier->a + earlier->length, b_end = earlier->b + earlier->length;
    uint64_t most = earlier->substitutions ? smaller(overlap, earlier->length) : 0;
    int64_t saved = 0;
    for (uint32_t back = 1; back <= most; back++) {
        saved += align_column(pair, a_end - back, b_end - back).kind != STEP_EQUAL;
        saved -= align_column(pair, later.a + overlap - back, later.b + overlap - back).kind !=
                 STEP_EQUAL;
        if (saved > 0) {
            given = back;
            saved = 0;
        }
    }
    earlier->length -= given;
    overlap -= given;
    return (Match){later.b + overlap, later.a + overlap, later.length - overlap,
                   later.substitutions};
}

/* Lists the edits between two hits' own parts, and says whether the chain holds there. */
static bool cross_gap(Linker *linker, Match own, Match next_own, ChainLink *next, Error *error)
{
    HitDistance distance = chain_distance(own, next_own);
    Rectangle gap = {own.a + own.length, own.b + own.length, (uint64_t)distance.a,
                     (uint64_t)distance.b};
    int limit = linker->query->chain_gap;
    bool bridged = is_within(next->distance, chain_step_reach(limit), limit);
    if (bridged && !edits_between(&linker->aligner, gap, &linker->next_edits, &bridged, error))
        return false;
    next->follows &= bridged;
    if (bridged) {
        claim(linker, gap, &linker->next_edits, 0);
        return true;
    }
    uint32_t no_stop = UINT32_MAX;
    return extend(linker, gap, (Extension){true, false, no_stop}, &linker->edits, error) &&
           extend(linker, gap, (Extension){false, false, no_stop}, &linker->next_edits, error);
}

/* Lists the substitutions within a hit's own part. */
static bool cross_hit(Linker *linker, Match hit, bool carries, Error *error)
{
    Rectangle own = {hit.a, hit.b, hit.length, hit.length};
    size_t first = linker->edits.count;
    if (carries && hit.substitutions &&
        !edits_along(linker->chains.pair, own, &linker->edits, error))
        return false;
    claim(linker, own, &linker->edits, first);
    return true;
}

static bool visit_chain(Linker *linker, const ChainNode *node, Error *error)
{
    int gap = linker->query->chain_gap;
    bool carries = is_one_to_one(linker, node);
    ChainLink link = {node->hit, .one_to_one = carries, .edits = &linker->edits};
    if (carries && !extend_chain(linker, link.hit, false, error))
        return false;
    Match next_own = link.hit;
    for (ChainLink next = link; node; link = next) {
        Match own = next_own;
        if ((node = chains_next(&linker->chains, node))) {
            next.hit = node->hit;
            next.distance = chain_distance(link.hit, next.hit);
            next.follows = is_within(next.distance, gap, gap);
            next_own = share_overlap(linker->chains.pair, &own, next.hit);
        }
        if (!cross_hit(linker, own, carries, error) ||
            (carries && !(node ? cross_gap(linker, own, next_own, &next, error)
                               : extend_chain(linker, link.hit, true, error))))
            return false;
        link.chain = linker->chain_count += !link.follows;
        if (!linker->visit(linker->context, &link, error))
            return false;
        EditList spent = {linker->edits.memory, 0};
        linker->edits = linker->next_edits;
        linker->next_edits = spent;
    }
    return true;
}

static bool visit_alone(void *context, Match hit, Error *error)
{
    Linker *linker = context;
    ChainLink link = {hit, ++linker->chain_count, .edits = &linker->edits};
    return linker->visit(linker->context, &link, error);
}

bool links_each(const Store *store, const Pair *pair, const Query *query, LinkVisit *visit,
                void *context, Error *error)
{
    Linker linker = {query, visit, context, .aligner.pair = pair,
                     .claims = {{.view = &pair->a}, {.view = &pair->b}}};
    bool good = chains_build(&linker.chains, store, pair, query->chain_gap, error);
    for (Claims *claims = linker.claims; good && claims < linker.claims + 2; claims++)
        good = pages_reserve(&claims->bits, claims->view->sequence->letters / 8 + 16, error);
    for (size_t i = 0; good && i < linker.chains.count; i++)
        good = visit_chain(&linker, chains_first(&linker.chains, i), error);
    good = good && chains_each_left_out(&linker.chains, visit_alone, &linker, error);
    chains_free(&linker.chains);
    aligner_free(&linker.aligner);
    pages_free(&linker.claims[0].bits);
    pages_free(&linker.claims[1].bits);
    pages_free(&linker.edits.memory);
    pages_free(&linker.next_edits.memory);
    return good;
}
