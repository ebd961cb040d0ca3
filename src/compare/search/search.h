/* The search. The comparison matrix has a column for each symbol of the shorter text, x, and a row
 * for each symbol of the longer, y. It is cut into tiles, which the threads share out. An engine
 * only proposes seeds in a tile; a match may reach as far outside the tile as it likes. */
#pragma once

#include "compare/model/pair.h"
#include "compare/sort/store.h"

/* A tile's first row is a multiple of TILE_ALIGNMENT. */
enum { TILE_ALIGNMENT = 64 };

typedef struct {
    uint64_t x_from, x_to, y_from, y_to;
} Tile;

typedef struct Trails Trails;
typedef struct Coverings Coverings;

typedef struct {
    const Query *query;
    const Pair *pair;
    Store *store;
    Packed x, y;
    bool x_is_a;
    Pages x_repeats, y_repeats;    /* see tandem.c */
    uint64_t shard_from, shard_to; /* the rows in which the shard's matches start */

    /* By worker, and only with --min-identity: see trails.h and covered.h. */
    Trails *trails;
    Coverings *coverings;
    unsigned workers;

    /* The engine sets these. */
    void *state;
    uint64_t stride;      /* it tries at least one cell in `stride` along every diagonal */
    uint64_t seed_length; /* symbols that its seeds are almost sure to match */
    uint64_t tile_width, tile_height;
} MatchSearch;

/* One thread's part in a search. */
typedef struct {
    const MatchSearch *search;
    unsigned worker;
    bool keep;       /* false in all passes but the last */
    uint64_t *found; /* counts the matches, kept or not */
} Finder;

struct Engine {
    bool (*prepare)(MatchSearch *search, Pool *pool, Error *error);
    void (*scan)(const Finder *finder, Tile tile);
    void (*release)(void *state); /* may be NULL */
};

extern const Engine engine_index, engine_vector, engine_byte;

/* The search is to be freed whatever the result. */
bool search_prepare(MatchSearch *search, const Pair *pair, const Query *query, Store *store,
                    Pool *pool, Error *error);
/* Fills and finishes the store. */
bool search_run(MatchSearch *search, Pool *pool, Error *error);
void search_free(MatchSearch *search);
