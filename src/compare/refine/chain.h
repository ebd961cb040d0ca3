/* Joins collinear matches into chains. A link may be longer than the user's gap: links.c cuts it.
 */
#pragma once

#include "compare/model/pair.h"
#include "compare/sort/store.h"

#define CHAIN_END SIZE_MAX

typedef struct {
    Match hit;
    const Lane *a_lane;
    int64_t score, best_ahead; /* of the best chain up to here, and of the best one through here */
    size_t before, after;      /* nodes, or CHAIN_END */
} ChainNode;

typedef struct {
    const Pair *pair;
    const Store *store;
    Store *by_lane; /* the hits in order, if the store's order is another */
    Pages nodes, firsts;
    size_t node_count, count;
} Chains;

/* The symbols between two hits: negative where they overlap. */
typedef struct {
    int64_t a, b;
} HitDistance;

static inline HitDistance chain_distance(Match first, Match second)
{
    return (HitDistance){(int64_t)(second.a - first.a) - first.length,
                         (int64_t)(second.b - first.b) - first.length};
}

static inline int64_t chain_overlap(HitDistance distance)
{
    int64_t least = distance.a < distance.b ? distance.a : distance.b;
    return least < 0 ? -least : 0;
}

/* How far apart two hits are joined and aligned. A small gap only cuts the same chains more often.
 */
static inline int chain_step_reach(int gap)
{
    return gap > 1000 ? gap : 1000;
}

/* The chains are to be freed whatever the result. */
bool chains_build(Chains *chains, const Store *store, const Pair *pair, int gap, Error *error);
void chains_free(Chains *chains);

/* The first node of a chain. Chains are in order of score, the best first. */
const ChainNode *chains_first(const Chains *chains, size_t index);
/* NULL at the end of the chain. */
const ChainNode *chains_next(const Chains *chains, const ChainNode *node);

/* Visits the hits that were left out of the chains, as copies of a frequent repeat. */
bool chains_each_left_out(const Chains *chains, Visit *visit, void *context, Error *error);
