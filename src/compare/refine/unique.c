/* A match's bases occur elsewhere in A exactly if another match covers its range of B, and the
 * other way round. So each strand of each record is swept once along B, and what is left along A.
 */
#include "compare/refine/unique.h"

/* The matches, given in order of b, whose range on that side no other covers. */
typedef struct {
    Pages matches;
    size_t count;
    uint64_t reach;    /* the end of the last one */
    bool last_is_twin; /* another has the same range */
} Uncovered;

typedef struct {
    const Pair *pair;
    Store *unique;
    uint64_t strand_end; /* as a key */
    Uncovered on_b, on_a;
} UniqueSweep;

static bool offer(Uncovered *list, Match match, Error *error)
{
    uint64_t end = match.b + match.length;
    if (end < list->reach)
        return true;
    bool same_start = list->count && ((Match *)list->matches.start)[list->count - 1].b == match.b;
    if (end == list->reach) {
        list->last_is_twin |= same_start;
        return true;
    }
    list->count -= same_start || list->last_is_twin;
    if (!pages_reserve(&list->matches, (list->count + 1) * sizeof match, error))
        return false;
    ((Match *)list->matches.start)[list->count++] = match;
    list->reach = end;
    list->last_is_twin = false;
    return true;
}

/* Empties the list, and returns how many matches it held. */
static size_t take_all(Uncovered *list)
{
    size_t count = list->count - list->last_is_twin;
    *list = (Uncovered){.matches = list->matches};
    return count;
}

static bool end_strand(UniqueSweep *sweep, Error *error)
{
    size_t count = take_all(&sweep->on_b);
    if (!count)
        return true;
    if (!pages_reserve(&sweep->on_b.matches, 2 * count * sizeof(Match), error))
        return false;
    Match *matches = sweep->on_b.matches.start, *by_a = matches + count;
    for (size_t i = 0; i < count; i++)
        matches[i] = (Match){matches[i].a / 2, matches[i].b, matches[i].length, 0};
    match_sort(matches, by_a, count);
    for (size_t i = 0; i < count; i++)
        if (!offer(&sweep->on_a, by_a[i], error))
            return false;
    const Match *kept = sweep->on_a.matches.start;
    for (size_t i = take_all(&sweep->on_a); i-- > 0;)
        store_add(sweep->unique, 0, (Match){kept[i].a, 2 * kept[i].b, kept[i].length, 0});
    return true;
}

static bool sweep_match(void *context, Match match, Error *error)
{
    UniqueSweep *sweep = context;
    if (match.b >= sweep->strand_end) {
        if (!end_strand(sweep, error))
            return false;
        Locus b = pair_place_match(sweep->pair, match).b;
        const Record *record = sequence_record(sweep->pair->b.sequence, b.record);
        sweep->strand_end = 2 * record->start + (b.reverse ? 2 : 1) * record->length;
    }
    return offer(&sweep->on_b, match, error);
}

bool unique_select(const Store *all, Store *unique, const Pair *pair, Error *error)
{
    UniqueSweep sweep = {.pair = pair, .unique = unique};
    bool good = store_each(all, sweep_match, &sweep, error) && end_strand(&sweep, error) &&
                store_finish(unique, error);
    pages_free(&sweep.on_b.matches);
    pages_free(&sweep.on_a.matches);
    return good;
}
