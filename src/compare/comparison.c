#include "compare/comparison.h"

#include "compare/read/fasta.h"
#include "compare/refine/chain.h"
#include "compare/refine/nested.h"

Query comparison_default_query(void)
{
    return (Query){.min_length = 20,
                   .shifts = {SHIFT_ALL, SHIFT_ALL},
                   .identity = IDENTITY_EXACT,
                   .chain_gap = NO_CHAIN,
                   .shard_count = 1,
                   .engine = &engine_index,
                   .kernels = kernels_best(),
                   .passes = 1};
}

void comparison_init(Comparison *comparison, const Query *query, Pool *pool, size_t memory_matches)
{
    *comparison = (Comparison){query, pool, .store = store_new(pool, memory_matches)};
}

void comparison_free(Comparison *comparison)
{
    search_free(&comparison->search);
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

bool comparison_index(Comparison *comparison, Error *error)
{
    const Query *query = comparison->query;
    Pair *pair = &comparison->pair;
    return pair_build(pair, comparison->sequences, query, comparison->pool, error) &&
           search_prepare(&comparison->search, pair, query, comparison->store, comparison->pool,
                          error);
}

bool comparison_search(Comparison *comparison, Error *error)
{
    bool good = search_run(&comparison->search, comparison->pool, error);
    search_free(&comparison->search);
    comparison->search = (Search){0};
    return good;
}

bool comparison_refine(Comparison *comparison, Error *error)
{
    return !comparison->query->exclude_nested ||
           nested_exclude(&comparison->store, &comparison->pair, error);
}

bool comparison_write(Comparison *comparison, Format format, int fd, const char *name, Error *error)
{
    const Query *query = comparison->query;
    bool chained = query->chain_gap != NO_CHAIN;
    Output output = {
        fd, name, {format, &comparison->pair, chained || query->identity != IDENTITY_EXACT}};
    return chained ? chain_output(&output, comparison->store, query->chain_gap, error)
                   : output_matches(&output, comparison->store, comparison->pool, error);
}
