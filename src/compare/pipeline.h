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
    MatchSearch search;
    LongestSearch longest; /* takes its place, if that is faster */
    Store *store;
    size_t memory_matches;

    /* For the summary. */
    double masked_shares[2];
    Chance chance;
    ComplexityTally tally;
    ChainTotals chains;
    uint64_t unlikely; /* matches that chance does not explain; counted only in a ranked table */
} Pipeline;

Query pipeline_default_query(void);

/* Keeps about `memory_matches` matches in memory, and the rest in a temporary file. */
void pipeline_init(Pipeline *pipeline, const Query *query, Pool *pool, size_t memory_matches);
void pipeline_free(Pipeline *pipeline);

/* The steps, in order. */
bool pipeline_read(Pipeline *pipeline, char *const paths[2], Error *error);
bool pipeline_index(Pipeline *pipeline, Error *error);
bool pipeline_search(Pipeline *pipeline, Error *error);
bool pipeline_refine(Pipeline *pipeline, Error *error);

typedef struct {
    int fd;
    const char *name; /* for messages */
    Format format;
    bool summarised; /* fill in `chance` and `tally` */
} Destination;

bool pipeline_write(Pipeline *pipeline, Destination destination, Error *error);
