/* Sweeps along B. Each match picks the best match to follow, and each then keeps the follower that
 * leads furthest. Chains are written whenever the sweep passes a place that none can cross. */
#include "compare/refine/chain.h"

#include <stdlib.h>

#include "compare/refine/edits.h"
#include "compare/refine/grid.h"

enum { INDEL_COST = 2, FLUSH_SIZE = 1 << 16 };
#define NONE SIZE_MAX

typedef struct {
    Match hit;
    const Lane *a_lane;
    int64_t score, best_ahead; /* of the best chain up to here, and of the best one through here */
    size_t before, after;
} Node;

typedef struct {
    const Output *output;
    int64_t gap;
    Pages nodes;
    size_t count;
    uint64_t reach; /* the last position in B at which a match could join a chain */
    Grid open;      /* by band of diagonals */
    int64_t chains;
    Buffer text;
    Editor editor;
} Chaining;

/* The symbols between two matches: negative where they overlap. */
typedef struct {
    int64_t a, b;
} Distance;

static Distance distance_between(Match first, Match second)
{
    return (Distance){(int64_t)(second.a - first.a) - first.length,
                      (int64_t)(second.b - first.b) - first.length};
}

static int64_t overlap_of(Distance distance)
{
    int64_t least = distance.a < distance.b ? distance.a : distance.b;
    return least < 0 ? -least : 0;
}

static bool write_link(Chaining *chaining, const Match *before, Match hit, Error *error)
{
    const Style *style = &chaining->output->style;
    bool csv = style->format == FORMAT_CSV;
    Buffer *text = &chaining->text;
    Placement placement = pair_place_hit(style->pair, hit);
    format_match(text, style, &placement);
    buffer_add_number(text, csv ? "" : "\tch:i:", chaining->chains);
    Distance distance = before ? distance_between(*before, hit) : (Distance){0};
    if (before) {
        buffer_add_number(text, csv ? "," : "\tda:i:", distance.a);
        buffer_add_number(text, csv ? "," : "\tdb:i:", distance.b);
    }
    buffer_add(text, !csv ? "\ted:Z:" : before ? "," : ",,,");
    /* An overlap belongs to the earlier match. */
    int64_t overlap = overlap_of(distance);
    chaining->editor.listed = false;
    if (before && !edits_list_aligned(&chaining->editor, before->a + before->length,
                                      (size_t)(distance.a + overlap), before->b + before->length,
                                      (size_t)(distance.b + overlap), error))
        return false;
    if (hit.substitutions)
        edits_list_substitutions(&chaining->editor, hit.a + (uint64_t)overlap,
                                 hit.b + (uint64_t)overlap, hit.length - (uint64_t)overlap);
    buffer_add(text, csv ? ",\n" : "\n");
    return text->used < FLUSH_SIZE || output_flush(chaining->output, text, error);
}

static bool write_chains(Chaining *chaining, Error *error)
{
    Node *nodes = chaining->nodes.start;
    for (size_t i = chaining->count; i-- > 0;) {
        if (nodes[i].before == NONE)
            continue;
        Node *before = &nodes[nodes[i].before];
        if (before->after == NONE || nodes[i].best_ahead >= nodes[before->after].best_ahead)
            before->after = i;
        if (nodes[i].best_ahead > before->best_ahead)
            before->best_ahead = nodes[i].best_ahead;
    }
    for (size_t first = 0; first < chaining->count; first++) {
        if (nodes[first].before != NONE && nodes[nodes[first].before].after == first)
            continue;
        chaining->chains++;
        const Match *before = NULL;
        for (size_t i = first; i != NONE; before = &nodes[i].hit, i = nodes[i].after)
            if (!write_link(chaining, before, nodes[i].hit, error))
                return false;
    }
    chaining->count = 0;
    return true;
}

static void consider(const Chaining *chaining, Node *node, size_t index)
{
    const Node *before = (const Node *)chaining->nodes.start + index;
    Distance distance = distance_between(before->hit, node->hit);
    int64_t overlap = overlap_of(distance), drift = llabs(distance.a - distance.b);
    if (before->a_lane != node->a_lane || distance.a > chaining->gap || drift > chaining->gap ||
        overlap >= before->hit.length || overlap >= node->hit.length)
        return;
    int64_t score = before->score + node->hit.length - overlap - (drift ? INDEL_COST + drift : 0);
    if (node->before == NONE || score > node->score ||
        (score == node->score && index > node->before)) {
        node->score = node->best_ahead = score;
        node->before = index;
    }
}

static bool add_hit(void *context, Match hit, Error *error)
{
    Chaining *chaining = context;
    const Pair *pair = chaining->output->style.pair;
    if (hit.b > chaining->reach && !write_chains(chaining, error))
        return false;
    Node node = {hit, view_lane_at(&pair->a, hit.a), hit.length, hit.length, NONE, NONE};
    uint64_t gap = (uint64_t)chaining->gap;
    uint64_t band = (hit.a + pair->b.text->length - hit.b) / (gap + 1);
    chaining->open.now = hit.b;
    for (uint64_t cell = band - 1; cell != band + 2; cell++) {
        GridWalk walk = grid_walk(&chaining->open, cell);
        for (const GridItem *item; (item = grid_next(&walk));)
            consider(chaining, &node, item->id);
    }
    /* No chain leaves its lane. */
    const Lane *b_lane = view_lane_at(&pair->b, hit.b);
    uint64_t lane_end = b_lane->start + view_lane_length(&pair->b, b_lane);
    GridItem item = {band, smaller(lane_end, hit.b + hit.length + gap), .id = chaining->count};
    chaining->reach = larger(chaining->reach, item.expires);
    if (!pages_reserve(&chaining->nodes, (chaining->count + 1) * sizeof node, error))
        return false;
    ((Node *)chaining->nodes.start)[chaining->count++] = node;
    return grid_add(&chaining->open, item, error);
}

static bool to_hit(void *context, Match *match, Error *error)
{
    (void)error;
    const Pair *pair = ((const Chaining *)context)->output->style.pair;
    *match = pair_hit_of(pair, pair_place_match(pair, *match));
    return true;
}

bool chain_output(const Output *output, const Store *store, int gap, Error *error)
{
    Chaining chaining = {.output = output, .gap = gap};
    chaining.editor = (Editor){.style = &output->style, .text = &chaining.text};
    format_first_line(&chaining.text, &output->style, store_count(store), store_longest(store));
    Store *hits = store_rewrite(store, to_hit, &chaining, error);
    bool good = hits && store_each(hits, add_hit, &chaining, error) &&
                write_chains(&chaining, error) && output_flush(output, &chaining.text, error);
    store_free(hits);
    pages_free(&chaining.nodes);
    pages_free(&chaining.editor.work);
    grid_free(&chaining.open);
    free(chaining.text.data);
    return good;
}
