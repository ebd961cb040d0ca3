#include "compare/search/search.h"

#include "compare/search/tandem.h"

typedef struct {
    const Search *search;
    Pool *pool;
    Tile whole;
    uint64_t across, down, height;
} Tiling;

bool search_prepare(Search *search, const Pair *pair, const Query *query, Store *store, Pool *pool,
                    Error *error)
{
    bool x_is_a = pair->a.text->length < pair->b.text->length;
    *search = (Search){.query = query,
                       .pair = pair,
                       .store = store,
                       .x_is_a = x_is_a,
                       .x = *(x_is_a ? pair->a.text : pair->b.text),
                       .y = *(x_is_a ? pair->b.text : pair->a.text)};
    uint64_t rows = divide_up(search->y.length, query->shard_count);
    search->shard_from = rows * query->shard;
    search->shard_to = rows * (query->shard + 1);
    return tandem_prepare(search, error) && query->engine->prepare(search, pool, error);
}

/* Passes follow each other with no barrier, so no thread idles until the very end. */
static bool scan_tile(void *context, uint64_t task, unsigned worker, Error *error)
{
    const Tiling *tiling = context;
    const Search *search = tiling->search;
    uint64_t tiles = tiling->across * tiling->down, passes = search->query->passes;
    pool_report(tiling->pool, task, tiles * passes);
    Tile tile = tiling->whole;
    tile.x_from += task % tiles % tiling->across * search->tile_width;
    tile.x_to = smaller(tile.x_to, tile.x_from + search->tile_width);
    tile.y_from += task % tiles / tiling->across * tiling->height;
    tile.y_to = smaller(tile.y_to, tile.y_from + tiling->height);
    search->query->engine->scan(&(Finder){search, worker, task / tiles == passes - 1}, tile);
    return store_check(search->store, error);
}

bool search_run(Search *search, Pool *pool, Error *error)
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
    return pool_run(pool, tiling.across * tiling.down * search->query->passes, scan_tile, &tiling,
                    error) &&
           store_finish(search->store, error);
}

void search_free(Search *search)
{
    if (search->state)
        search->query->engine->release(search->state);
    pages_free(&search->x_repeats);
    pages_free(&search->y_repeats);
}
