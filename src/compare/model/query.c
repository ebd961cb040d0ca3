#include "compare/model/query.h"

#include "compare/search/search.h"

Query query_default(void)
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
