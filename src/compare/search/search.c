#include "compare/search/search.h"

#include <stdlib.h>

#include "base/memory.h"
#include "compare/search/covered.h"
#include "compare/search/forecast.h"
#include "compare/search/tandem.h"
#include "compare/search/trails.h"

typedef struct {
    const MatchSearch *search;
    Pool *pool;
    Tile whole;
    uint64_t across, down, height;
} Tiling;

bool search_prepare(MatchSearch *search, const Pair *pair, const Query *query, Store *store,
                    Pool *pool, Error *error)
{
    bool x_is_a = pair->a.text->length < pair->b.text->length;
    *search = (MatchSearch){.query = query,
                            .pair = pair,
                            .store = store,
                            .x_is_a = x_is_a,
                            .x = *(x_is_a ? pair->a.text : pair->b.text),
                            .y = *(x_is_a ? pair->b.text : pair->a.text)};
    uint64_t rows = divide_up(search->y.length, query->shard_count);
    search->shard_from = rows * query->shard;
    search->shard_to = rows * (query->shard + 1);
    if (query->identity != IDENTITY_EXACT) {
        search->workers = pool_size(pool);
        search->trails = must_calloc(search->workers, sizeof *search->trails);
        search->coverings = must_calloc(search->workers, sizeof *search->coverings);
    }
    return tandem_prepare(search, error) && query->engine->prepare(search, pool, error);
}

/* Passes follow each other with no barrier, so no thread idles until the very end. */
static bool scan_tile(void *context, uint64_t task, unsigned worker, Error *error)
{
    const Tiling *tiling = context;
    const MatchSearch *search = tiling->search;
    uint64_t tiles = tiling->across * tiling->down, passes = search->query->passes;
    pool_report(tiling->pool, task, tiles * passes);
    Tile tile = tiling->whole;
    tile.x_from += task % tiles % tiling->across * search->tile_width;
    tile.x_to = smaller(tile.x_to, tile.x_from + search->tile_width);
    tile.y_from += task % tiles / tiling->across * tiling->height;
    tile.y_to = smaller(tile.y_to, tile.y_from + tiling->height);
    uint64_t found = 0;
    search->query->engine->scan(&(Finder){search, worker, task / tiles == passes - 1, &found},
                                tile);
    return store_check(search->store, error);
}

bool search_run(MatchSearch *search, Pool *pool, Error *error)
{
    /* A match's first seed lies less than a stride after its start. */
    Tile whole = {PACKED_MARGIN, search->x.length - PACKED_MARGIN,
                  larger(PACKED_MARGIN, search->shard_from / TILE_ALIGNMENT * TILE_ALIGNMENT),
                  smaller(search->y.length - PACKED_MARGIN, search->shard_to + search->stride)};
    uint64_t rows = minus(whole.y_to, whole.y_from);
    uint64_t tiles_down = larger(1, divide_up(rows, search->tile_height));
    uint64_t height = round_up(larger(1, divide_up(rows, tiles_down)), TILE_ALIGNMENT);
    Tiling tiling = {.search = search,
                     .pool = pool,
                     .whole = whole,
                     .across = divide_up(whole.x_to - whole.x_from, search->tile_width),
                     .down = divide_up(rows, height),
                     .height = height};
    /* The engines with narrow tiles take too long to set one up, so they get no forecast. */
    uint64_t limit = search->query->match_limit, estimate = 0;
    return (tiling.across > 1 || forecast_matches(search, whole, limit, pool, &estimate, error)) &&
           store_expect(search->store, estimate, limit, error) &&
           pool_run(pool, tiling.across * tiling.down * search->query->passes, scan_tile, &tiling,
                    error) &&
           store_finish(search->store, error);
}

void search_free(MatchSearch *search)
{
    if (search->state)
        search->query->engine->release(search->state);
    for (unsigned i = 0; i < search->workers; i++) {
        trails_free(&search->trails[i]);
        free(search->coverings[i].kept);
    }
    free(search->trails);
    free(search->coverings);
    pages_free(&search->x_repeats);
    pages_free(&search->y_repeats);
}
