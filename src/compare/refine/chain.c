/* Sweeps along B. Each hit picks the best hit to follow, and each then keeps the follower that
 * leads furthest. Two limits keep the time linear in tandem repeats, where thousands of hits
 * overlap. */
#include "compare/refine/chain.h"

#include <stdlib.h>

#include "compare/refine/grid.h"

enum {
    DEPTH_LIMIT = 12, /* a hit whose range of B lies within so many earlier ones is left out */
    LOOK_BACK = 128,  /* the most hits that are tried in a band of diagonals */
};

typedef struct {
    Chains *chains;
    int64_t gap;
    Grid open;                  /* by band of diagonals */
    uint64_t ends[DEPTH_LIMIT]; /* the furthest in B so far, in rising order */
} ChainSweep;

static ChainNode *node_at(const Chains *chains, size_t index)
{
    return (ChainNode *)chains->nodes.start + index;
}

typedef struct {
    const Chains *chains;
    Visit *visit;
    void *context;
} HitVisitor;

static bool to_hit(void *context, Match *match, Error *error)
{
    (void)error;
    *match = pair_hit_of(context, pair_place_match(context, *match));
    return true;
}

static bool visit_as_hit(void *context, Match match, Error *error)
{
    const HitVisitor *visitor = context;
    return to_hit((void *)visitor->chains->pair, &match, error) &&
           visitor->visit(visitor->context, match, error);
}

static bool each_hit(const Chains *chains, Visit *visit, void *context, Error *error)
{
    return chains->by_lane ? store_each(chains->by_lane, visit, context, error)
                           : store_each(chains->store, visit_as_hit,
                                        &(HitVisitor){chains, visit, context}, error);
}

/* Long insertions and deletions are real too, so they cost less for each symbol. */
static int64_t cost_of_drift(int64_t drift)
{
    return !drift ? 0 : 2 + (int64_t)smaller((uint64_t)drift, 30 + (uint64_t)drift / 8);
}

static void consider(const ChainSweep *sweep, ChainNode *node, size_t index)
{
    const ChainNode *before = node_at(sweep->chains, index);
    HitDistance distance = chain_distance(before->hit, node->hit);
    int64_t overlap = chain_overlap(distance), drift = llabs(distance.a - distance.b);
    if (before->a_lane != node->a_lane || distance.a > sweep->gap || drift > sweep->gap ||
        overlap >= before->hit.length || overlap >= node->hit.length)
        return;
    int64_t score = before->score + node->hit.length - overlap - cost_of_drift(drift);
    if (score > node->score ||
        (score == node->score && node->before != CHAIN_END && index > node->before)) {
        node->score = node->best_ahead = score;
        node->before = index;
    }
}

static bool is_too_deep(ChainSweep *sweep, Match hit)
{
    uint64_t end = hit.b + hit.length;
    if (end <= sweep->ends[0])
        return true;
    size_t place = 0;
    for (; place + 1 < DEPTH_LIMIT && sweep->ends[place + 1] < end; place++)
        sweep->ends[place] = sweep->ends[place + 1];
    sweep->ends[place] = end;
    return false;
}

static bool add_hit(void *context, Match hit, Error *error)
{
    ChainSweep *sweep = context;
    if (is_too_deep(sweep, hit))
        return true;
    Chains *chains = sweep->chains;
    const Pair *pair = chains->pair;
    ChainNode node = {hit,      view_lane_at(&pair->a, hit.a), hit.length, hit.length, CHAIN_END,
                      CHAIN_END};
    uint64_t gap = (uint64_t)sweep->gap;
    uint64_t band = (hit.a + pair->b.text->length - hit.b) / (gap + 1);
    sweep->open.now = hit.b;
    for (uint64_t cell = band - 1; cell != band + 2; cell++) {
        GridWalk walk = grid_walk(&sweep->open, cell);
        const GridItem *item;
        for (unsigned tried = 0; tried < LOOK_BACK && (item = grid_next(&walk)); tried++)
            consider(sweep, &node, item->id);
    }
    /* No chain leaves its lane. */
    const Lane *b_lane = view_lane_at(&pair->b, hit.b);
    uint64_t lane_end = b_lane->start + view_lane_length(&pair->b, b_lane);
    GridItem item = {band, smaller(lane_end, hit.b + hit.length + gap), .id = chains->node_count};
    if (!pages_reserve(&chains->nodes, (chains->node_count + 1) * sizeof node, error))
        return false;
    *node_at(chains, chains->node_count++) = node;
    return grid_add(&sweep->open, item, error);
}

/* A follower that never makes up for its change of diagonal is not kept. */
static void choose_followers(Chains *chains)
{
    for (size_t i = chains->node_count; i-- > 0;) {
        const ChainNode *node = node_at(chains, i);
        ChainNode *before = node->before == CHAIN_END ? NULL : node_at(chains, node->before);
        if (before && node->best_ahead >= before->best_ahead) {
            before->after = i;
            before->best_ahead = node->best_ahead;
        }
    }
}

/* Sorts the first nodes as matches whose b is the inverted score, and whose a is the node. */
static bool rank_chains(Chains *chains, Error *error)
{
    if (!pages_reserve(&chains->firsts, (2 * chains->node_count + 1) * sizeof(Match), error))
        return false;
    Match *sorted = chains->firsts.start, *firsts = sorted + chains->node_count;
    for (size_t i = 0; i < chains->node_count; i++) {
        const ChainNode *node = node_at(chains, i);
        int64_t own_score = node->best_ahead - node->score + node->hit.length;
        if (node->before == CHAIN_END || node_at(chains, node->before)->after != i)
            firsts[chains->count++] = (Match){.b = ~(uint64_t)own_score, .a = i};
    }
    match_sort(firsts, sorted, chains->count);
    return true;
}

bool chains_build(Chains *chains, const Store *store, const Pair *pair, int gap, Error *error)
{
    *chains = (Chains){.pair = pair, .store = store};
    bool has_frames = pair->a.unit > 1 || pair->b.unit > 1;
    if (has_frames && !(chains->by_lane = store_rewrite(store, to_hit, (void *)pair, error)))
        return false;
    ChainSweep sweep = {.chains = chains, .gap = gap};
    bool good = each_hit(chains, add_hit, &sweep, error);
    grid_free(&sweep.open);
    choose_followers(chains);
    return good && rank_chains(chains, error);
}

void chains_free(Chains *chains)
{
    store_free(chains->by_lane);
    pages_free(&chains->nodes);
    pages_free(&chains->firsts);
}

const ChainNode *chains_first(const Chains *chains, size_t index)
{
    return node_at(chains, ((const Match *)chains->firsts.start)[index].a);
}

const ChainNode *chains_next(const Chains *chains, const ChainNode *node)
{
    return node->after == CHAIN_END ? NULL : node_at(chains, node->after);
}

typedef struct {
    HitVisitor visitor;
    size_t next_node;
} LeftOutWalk;

/* The nodes are in the order of the hits. */
static bool visit_if_left_out(void *context, Match hit, Error *error)
{
    LeftOutWalk *walk = context;
    const Chains *chains = walk->visitor.chains;
    if (walk->next_node == chains->node_count ||
        match_before(&hit, &node_at(chains, walk->next_node)->hit))
        return walk->visitor.visit(walk->visitor.context, hit, error);
    walk->next_node++;
    return true;
}

bool chains_each_left_out(const Chains *chains, Visit *visit, void *context, Error *error)
{
    return chains->node_count == store_count(chains->store) ||
           each_hit(chains, visit_if_left_out, &(LeftOutWalk){{chains, visit, context}, 0}, error);
}
