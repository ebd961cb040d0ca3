/* Sweeps along B. Each hit picks the best hit to follow, and each then keeps the follower that
 * leads furthest. Two limits keep the time linear in tandem repeats, where thousands of hits
 * overlap.
 *
 * A hit may also leap from the leading chain of its neighbourhood. Otherwise that chain would get
 * round a long deletion by way of a repeat's other copies, whose differences would pass for edits.
 */
#include "compare/refine/chain.h"

#include <stdlib.h>

#include "compare/refine/grid.h"

enum {
    DEPTH_LIMIT = 12, /* a hit whose range of B lies within so many earlier ones is left out */
    LOOK_BACK = 32,   /* the most hits that are tried in a band of diagonals */
    LONGEST_LEAP = 2 * CHAIN_GAP_LIMIT,
    /* A leap costs a point for each symbol that it skips in both inputs, up to this. Otherwise a
     * chain would hop from one dispersed repeat to the next. */
    LEAP_COST = 100,
};

/* The hits that can be followed in one way: by a step, or by a leap. */
typedef struct {
    int64_t reach;
    bool by_leap;
    Grid open; /* by band of diagonals, the latest first; by leap, that is also the best first */
} Candidates;

typedef struct {
    Chains *chains;
    Candidates steps, leaps;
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

/* Returns false if the candidate's score is too low to win, whatever the link costs. */
static bool consider(const Chains *chains, const Candidates *candidates, ChainNode *node,
                     size_t index)
{
    const ChainNode *before = node_at(chains, index);
    int64_t score = before->score + node->hit.length;
    if (score < node->score)
        return false;
    HitDistance distance = chain_distance(before->hit, node->hit);
    int64_t overlap = chain_overlap(distance), drift = llabs(distance.a - distance.b);
    if (before->a_lane != node->a_lane || distance.a > candidates->reach ||
        drift > candidates->reach || overlap >= before->hit.length || overlap >= node->hit.length)
        return true;
    int64_t skipped = overlap + (distance.a < distance.b ? distance.a : distance.b);
    score -= overlap + cost_of_drift(drift) +
             (int64_t)smaller((uint64_t)skipped, candidates->by_leap ? LEAP_COST : 0);
    if (score > node->score ||
        (score == node->score && node->before != CHAIN_END && index > node->before)) {
        node->score = node->best_ahead = score;
        node->before = index;
    }
    return true;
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

static uint64_t band_of(const Chains *chains, const Candidates *candidates, Match hit)
{
    return (hit.a + chains->pair->b.text->length - hit.b) / (uint64_t)(candidates->reach + 1);
}

static void follow_best(const Chains *chains, Candidates *candidates, ChainNode *node)
{
    uint64_t band = band_of(chains, candidates, node->hit);
    candidates->open.now = node->hit.b;
    for (uint64_t cell = band - 1; cell != band + 2; cell++) {
        GridWalk walk = grid_walk(&candidates->open, cell);
        const GridItem *item;
        for (unsigned tried = 0; tried < LOOK_BACK && (item = grid_next(&walk)); tried++)
            if (!consider(chains, candidates, node, item->id) && candidates->by_leap)
                break;
    }
}

/* Lets later hits follow the latest node, as far as the end of its lane. */
static bool open_latest(const Chains *chains, Candidates *candidates, Error *error)
{
    const View *b = &chains->pair->b;
    size_t index = chains->node_count - 1;
    Match hit = node_at(chains, index)->hit;
    const Lane *lane = view_lane_at(b, hit.b);
    uint64_t expires = smaller(lane->start + view_lane_length(b, lane),
                               hit.b + hit.length + (uint64_t)candidates->reach);
    return grid_add(&candidates->open,
                    (GridItem){band_of(chains, candidates, hit), expires, .id = index}, error);
}

/* Only a node with the highest score of its band so far is worth leaping from. */
static bool is_leading(const Chains *chains, Candidates *leaps, const ChainNode *node)
{
    GridWalk walk = grid_walk(&leaps->open, band_of(chains, leaps, node->hit));
    const GridItem *leader = grid_next(&walk);
    return node->score > (leader ? node_at(chains, leader->id)->score : LEAP_COST);
}

static bool add_hit(void *context, Match hit, Error *error)
{
    ChainSweep *sweep = context;
    if (is_too_deep(sweep, hit))
        return true;
    Chains *chains = sweep->chains;
    if (!pages_reserve(&chains->nodes, (chains->node_count + 1) * sizeof(ChainNode), error))
        return false;
    ChainNode *node = node_at(chains, chains->node_count++);
    *node = (ChainNode){
        hit, view_lane_at(&chains->pair->a, hit.a), hit.length, hit.length, CHAIN_END, CHAIN_END};
    follow_best(chains, &sweep->steps, node);
    follow_best(chains, &sweep->leaps, node);
    return open_latest(chains, &sweep->steps, error) &&
           (!is_leading(chains, &sweep->leaps, node) || open_latest(chains, &sweep->leaps, error));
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
    ChainSweep sweep = {.chains = chains,
                        .steps.reach = chain_step_reach(gap),
                        .leaps = {.reach = LONGEST_LEAP, .by_leap = true}};
    bool good = each_hit(chains, add_hit, &sweep, error);
    grid_free(&sweep.steps.open);
    grid_free(&sweep.leaps.open);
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
