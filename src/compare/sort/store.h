/* Takes matches from many threads in any order, and gives them back sorted, in bounded memory.
 *
 * Each thread sorts its matches in runs, which go to a temporary file once there are too many.
 * The runs are then cut at common keys into pieces that can be read independently. */
#pragma once

#include "compare/model/match.h"
#include "compare/runtime/pages.h"
#include "compare/runtime/pool.h"

enum { STORE_MEMORY_MATCHES = 1500000 };

typedef struct Store Store;

/* Reused from one piece to the next; starts zeroed. */
typedef struct {
    const Match *matches;
    size_t count;
    Pages gathered, sorted;
} Piece;

/* Keeps about `memory_matches` in memory. */
Store *store_new(Pool *pool, size_t memory_matches);
void store_free(Store *store);

/* Fails if about `estimate` matches would be over `limit`, or too many for the temporary folder.
 * From then on, adding fails once the limit is passed. */
bool store_expect(Store *store, uint64_t estimate, uint64_t limit, Error *error);

/* A failure is kept for store_check and store_finish. */
void store_add(Store *store, unsigned worker, Match match);
void store_add_all(Store *store, unsigned worker, const Match *matches, size_t count);
bool store_check(Store *store, Error *error);
/* Ends the adding, and allows the functions below. */
bool store_finish(Store *store, Error *error);

uint64_t store_count(const Store *store);
uint32_t store_longest(const Store *store);

size_t store_piece_count(const Store *store);
/* How many threads can hold a piece each within the memory bound. */
unsigned store_reader_limit(const Store *store);
bool store_read_piece(const Store *store, size_t index, Piece *piece, Error *error);
void piece_free(Piece *piece);

/* Visits every match in order, on the calling thread, until `visit` fails. */
typedef bool Visit(void *context, Match match, Error *error);
bool store_each(const Store *store, Visit *visit, void *context, Error *error);

/* A finished store of what `rewrite` makes of each match, which it sees in order; or NULL. A match
 * that it leaves with no length is dropped. */
typedef bool Rewrite(void *context, Match *match, Error *error);
Store *store_rewrite(const Store *store, Rewrite *rewrite, void *context, Error *error);
