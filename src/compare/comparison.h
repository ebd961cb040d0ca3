/* One comparison of two inputs, step by step. Each step has a folder of its own. */
#pragma once

#include "compare/search/longest.h"
#include "compare/search/search.h"
#include "compare/write/chain_output.h"

typedef struct {
    const Query *query;
    Pool *pool;
    Sequence sequences[2];
    Pair pair;
    Search search;
    LongestSearch longest; /* takes its place, if that is faster */
    Store *store;
    size_t memory_matches;

    /* For the summary. */
    double masked_shares[2];
    Chance chance;
    ComplexityTally tally;
    ChainTotals chains;
    uint64_t unlikely; /* matches that chance does not explain; counted only in a ranked table */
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

typedef struct {
    int fd;
    const char *name; /* for messages */
    Format format;
    bool summarised; /* fill in `chance` and `tally` */
} Destination;

bool comparison_write(Comparison *comparison, Destination destination, Error *error);
