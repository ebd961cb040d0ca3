#include "compare/pipeline.h"

#include "compare/chance/mask.h"
#include "compare/read/fasta.h"
#include "compare/refine/nested.h"
#include "compare/refine/rank.h"
#include "compare/refine/unique.h"

Query pipeline_default_query(void)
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

void pipeline_init(Pipeline *pipeline, const Query *query, Pool *pool, size_t memory_matches)
{
    *pipeline = (Pipeline){query, pool, .store = store_new(pool, memory_matches),
                           .memory_matches = memory_matches};
}

static void free_searches(Pipeline *pipeline)
{
    search_free(&pipeline->search);
    longest_free(&pipeline->longest);
    pipeline->search = (MatchSearch){0};
    pipeline->longest = (LongestSearch){0};
}

void pipeline_free(Pipeline *pipeline)
{
    free_searches(pipeline);
    store_free(pipeline->store);
    pair_free(&pipeline->pair);
    sequence_free(&pipeline->sequences[0]);
    sequence_free(&pipeline->sequences[1]);
}

bool pipeline_read(Pipeline *pipeline, char *const paths[2], Error *error)
{
    return fasta_read_pair(pipeline->sequences, paths, pipeline->query, pipeline->pool, error);
}

static bool mask_side(Pipeline *pipeline, int side, Error *error)
{
    Pair *pair = &pipeline->pair;
    return mask_low_complexity(side ? &pair->b : &pair->a, &pipeline->sequences[side],
                               &pair->alphabet, pipeline->pool, &pipeline->masked_shares[side],
                               error);
}

bool pipeline_index(Pipeline *pipeline, Error *error)
{
    const Query *query = pipeline->query;
    Pair *pair = &pipeline->pair;
    if (!pair_build(pair, pipeline->sequences, query, pipeline->pool, error) ||
        (query->mask && !(mask_side(pipeline, 0, error) && mask_side(pipeline, 1, error))))
        return false;
    if (query->unique && query->engine == &engine_index && longest_is_faster(pair, query))
        return longest_prepare(&pipeline->longest, pair, query, pipeline->store, pipeline->pool,
                               error);
    return search_prepare(&pipeline->search, pair, query, pipeline->store, pipeline->pool, error);
}

bool pipeline_search(Pipeline *pipeline, Error *error)
{
    bool good = pipeline->longest.pair ? longest_run(&pipeline->longest, error)
                                       : search_run(&pipeline->search, pipeline->pool, error);
    free_searches(pipeline);
    return good;
}

static bool keep_unique(Pipeline *pipeline, Error *error)
{
    Store *all = pipeline->store;
    pipeline->store = store_new(pipeline->pool, pipeline->memory_matches);
    bool good = unique_select(all, pipeline->store, &pipeline->pair, error);
    store_free(all);
    return good;
}

bool pipeline_refine(Pipeline *pipeline, Error *error)
{
    const Query *query = pipeline->query;
    return (!query->unique || keep_unique(pipeline, error)) &&
           (!query->mask || rank_drop_low_complexity(&pipeline->store, &pipeline->pair, error)) &&
           (!query->exclude_nested || nested_exclude(&pipeline->store, &pipeline->pair, error));
}

static bool write_ranked(Pipeline *pipeline, const Output *output, Error *error)
{
    Store *ranked =
        rank_by_expectation(pipeline->store, &pipeline->chance, &pipeline->unlikely, error);
    bool good = ranked && output_matches(output, ranked, pipeline->pool, error);
    store_free(ranked);
    return good;
}

bool pipeline_write(Pipeline *pipeline, Destination destination, Error *error)
{
    const Query *query = pipeline->query;
    const Pair *pair = &pipeline->pair;
    bool chained = query->chain_gap != NO_CHAIN, table = destination.format == FORMAT_TSV;
    if (table || destination.summarised)
        chance_estimate(&pipeline->chance, pair, query);
    complexity_tally_init(&pipeline->tally, pair, store_count(pipeline->store),
                          table || query->mask);
    OutputStyle style = {destination.format, pair, chained || query->identity != IDENTITY_EXACT,
                         chained, &pipeline->chance};
    Output output = {destination.fd, destination.name, style,
                     destination.summarised ? &pipeline->tally : NULL};
    if (chained)
        return chain_output(&output, pipeline->store, query, &pipeline->chains, error);
    return table ? write_ranked(pipeline, &output, error)
                 : output_matches(&output, pipeline->store, pipeline->pool, error);
}
