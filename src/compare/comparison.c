#include "compare/comparison.h"

#include "compare/chance/mask.h"
#include "compare/read/fasta.h"
#include "compare/refine/nested.h"
#include "compare/refine/rank.h"
#include "compare/refine/unique.h"

Query comparison_default_query(void)
{
    return (Query){.min_length = 20,
                   .shifts = {SHIFT_ALL, SHIFT_ALL},
                   .identity = IDENTITY_EXACT,
                   .chain_gap = NO_CHAIN,
                   .shard_count = 1,
                   .engine = &engine_index,
                   .kernels = kernels_best(),
                   .passes = 1,
                   .match_limit = 1000000000};
}

void comparison_init(Comparison *comparison, const Query *query, Pool *pool, size_t memory_matches)
{
    *comparison = (Comparison){query, pool, .store = store_new(pool, memory_matches),
                               .memory_matches = memory_matches};
}

static void free_searches(Comparison *comparison)
{
    search_free(&comparison->search);
    longest_free(&comparison->longest);
    comparison->search = (Search){0};
    comparison->longest = (LongestSearch){0};
}

void comparison_free(Comparison *comparison)
{
    free_searches(comparison);
    store_free(comparison->store);
    pair_free(&comparison->pair);
    sequence_free(&comparison->sequences[0]);
    sequence_free(&comparison->sequences[1]);
}

bool comparison_read(Comparison *comparison, char *const paths[2], Error *error)
{
    return fasta_read_pair(comparison->sequences, paths, comparison->query, comparison->pool,
                           error);
}

static bool mask_side(Comparison *comparison, int side, Error *error)
{
    Pair *pair = &comparison->pair;
    return mask_low_complexity(side ? &pair->b : &pair->a, &comparison->sequences[side],
                               &pair->alphabet, comparison->pool, &comparison->masked_shares[side],
                               error);
}

bool comparison_index(Comparison *comparison, Error *error)
{
    const Query *query = comparison->query;
    Pair *pair = &comparison->pair;
    if (!pair_build(pair, comparison->sequences, query, comparison->pool, error) ||
        (query->mask && !(mask_side(comparison, 0, error) && mask_side(comparison, 1, error))))
        return false;
    if (query->unique && query->engine == &engine_index &&
        longest_is_faster(pair, query->min_length))
        return longest_prepare(&comparison->longest, pair, query->min_length, comparison->store,
                               comparison->pool, error);
    return search_prepare(&comparison->search, pair, query, comparison->store, comparison->pool,
                          error);
}

bool comparison_search(Comparison *comparison, Error *error)
{
    bool good = comparison->longest.pair ? longest_run(&comparison->longest, error)
                                         : search_run(&comparison->search, comparison->pool, error);
    free_searches(comparison);
    return good;
}

static bool keep_unique(Comparison *comparison, Error *error)
{
    Store *all = comparison->store;
    comparison->store = store_new(comparison->pool, comparison->memory_matches);
    bool good = unique_select(all, comparison->store, &comparison->pair, error);
    store_free(all);
    return good;
}

bool comparison_refine(Comparison *comparison, Error *error)
{
    const Query *query = comparison->query;
    return (!query->unique || keep_unique(comparison, error)) &&
           (!query->mask ||
            rank_drop_low_complexity(&comparison->store, &comparison->pair, error)) &&
           (!query->exclude_nested || nested_exclude(&comparison->store, &comparison->pair, error));
}

static bool write_ranked(Comparison *comparison, const Output *output, Error *error)
{
    Store *ranked =
        rank_by_expectation(comparison->store, &comparison->chance, &comparison->unlikely, error);
    bool good = ranked && output_matches(output, ranked, comparison->pool, error);
    store_free(ranked);
    return good;
}

bool comparison_write(Comparison *comparison, Destination destination, Error *error)
{
    const Query *query = comparison->query;
    const Pair *pair = &comparison->pair;
    bool chained = query->chain_gap != NO_CHAIN, table = destination.format == FORMAT_TSV;
    if (table || destination.summarised)
        chance_estimate(&comparison->chance, pair, query);
    complexity_tally_init(&comparison->tally, pair, store_count(comparison->store),
                          table || query->mask);
    OutputStyle style = {destination.format, pair, chained || query->identity != IDENTITY_EXACT,
                         chained, &comparison->chance};
    Output output = {destination.fd, destination.name, style,
                     destination.summarised ? &comparison->tally : NULL};
    if (chained)
        return chain_output(&output, comparison->store, query, &comparison->chains, error);
    return table ? write_ranked(comparison, &output, error)
                 : output_matches(&output, comparison->store, comparison->pool, error);
}
