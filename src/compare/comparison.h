/* One comparison of two inputs, step by step. Each step has a folder of its own. */
#pragma once

#include "compare/search/search.h"
#include "compare/write/output.h"

typedef struct {
    const Query *query;
    Pool *pool;
    Sequence sequences[2];
    Pair pair;
    Search search;
    Store *store;
} Comparison;

Query comparison_default_query(void);

/* Keeps about `memory_matches` matches in memory, and the rest in a temporary file. */
void comparison_init(Comparison *comparison, const Query *query, Pool *pool, size_t memory_matches);
void comparison_free(Comparison *comparison);

/* The steps, in order. */
bool comparison_read(Comparison *comparison, char *const paths[2], Error *error);
bool comparison_index(Comparison *comparison, Error *error);
bool comparison_search(Comparison *comparison, Error *error);
bool comparison_refine(Comparison *comparison, Error *error);
/* `name` is for messages. */
bool comparison_write(Comparison *comparison, Format format, int fd, const char *name,
                      Error *error);
