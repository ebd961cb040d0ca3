/* Chooses what to run next, to find the best point of a space in little machine time. It keeps no
 * state: each step follows from the runs so far. doc/tune.md explains the method. */
#pragma once

#include "analysis/search_standings.h"

enum { SEARCH_CONFIRMING_RUNS = 3 };

typedef enum {
    SEARCH_EXPLORE, /* a point that may beat the leader */
    SEARCH_REPEAT,  /* a close rival, or the leader, once more */
    SEARCH_TRIM,    /* a lower candidate of the thrift axis, which may be as good */
    SEARCH_CONFIRM, /* a fresh run of the winner */
    SEARCH_DONE,
} SearchPhase;

typedef struct {
    SearchPhase phase;
    SearchPoint point; /* to run next */
    double stop_at;    /* the value at which that run has lost; INFINITY if it must finish */
    bool has_leader;   /* false until some point has run well */
    SearchPoint leader;
    double leader_s; /* how long one of its runs takes */
    int runs_left;   /* a rough estimate, this one included */
    bool is_unsure;  /* the search gave up while rivals were still in question */
} SearchStep;

SearchStep search_next(const Search *search);
/* No search takes more runs than this. */
int search_run_limit(const SearchProblem *problem);
