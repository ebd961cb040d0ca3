/* --chain: every match as a link of a chain, with the edits that belong to it. */
#pragma once

#include "compare/refine/chain.h"
#include "compare/refine/edits.h"

typedef struct {
    Match hit;
    uint64_t chain;  /* from 1 */
    bool one_to_one; /* the chain is the best for its part of both inputs, and so carries edits */
    bool follows;    /* another match of the chain, at this distance */
    HitDistance distance;
    const EditList *edits; /* since that match, and those beyond the chain's ends */
} ChainLink;

typedef bool LinkVisit(void *context, const ChainLink *link, Error *error);

/* Visits chain after chain, the best first. */
bool links_each(const Store *store, const Pair *pair, const Query *query, LinkVisit *visit,
                void *context, Error *error);
