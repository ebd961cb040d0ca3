/* Where a search stands after its runs so far: which point leads, and which have dropped out. */
#pragma once

#include "analysis/search_model.h"

typedef struct {
    SearchSpace space;
    /* Valid points that are always tried, in this order. The search starts at the first. */
    const SearchPoint *landmarks;
    int landmark_count;
    const SearchPoint *baseline; /* what the winner will be compared with; may be NULL */
    int thrift_axis;  /* the lowest candidate within the tolerance is sought here too; or -1 */
    double tolerance; /* 0.03 if values within 3% are as good as each other */
    bool maximise;
    bool stops_early; /* the value grows while a run lasts, and a run may be stopped */
} SearchProblem;

typedef enum {
    SEARCH_MEASURED,
    SEARCH_STOPPED,    /* the value is a lower bound */
    SEARCH_FAILED,     /* there is no value, and the point cannot win */
    SEARCH_UNSUITABLE, /* there is a value, but the point breaks a requirement */
} SearchOutcome;

typedef struct {
    SearchPoint point;
    SearchOutcome outcome;
    double value, seconds;
    bool confirming;
    bool is_disturbed; /* by other work on the machine */
    double shortfall;  /* of an unsuitable run: the factor by which it misses the requirement */
} SearchRun;

/* All that is known of one point that was run. Scores are explained in search_model.h. */
typedef struct {
    SearchEvidence evidence;
    double lowest;  /* of the scores that were measured */
    double bound;   /* the highest score at which a run was stopped */
    double seconds; /* of its latest measured run */
    int runs, confirmations;
    bool is_doubtful; /* its only run may have been cold or disturbed */
    bool is_barred;   /* it failed, or broke a requirement */
    bool has_lost;
} TriedPoint;

typedef struct {
    const SearchProblem *problem;
    const SearchSpace *space;
    const SearchRun *runs;
    int run_count;
    double linear_unit; /* 0 if all values are positive, so that scores can be logarithms */
    TriedPoint *tried;  /* in the order of their first runs */
    int tried_count;
    const TriedPoint *leader; /* NULL until some point has run well; then the rest is set too */
    SearchModel model;        /* with the leader as its base */
    double margin;            /* a run is stopped this far behind the leader's score */
} Search;

#define for_each_tried(each, search)                                                               \
    for (TriedPoint *each = (search)->tried; each < (search)->tried + (search)->tried_count; each++)

/* Weighs the runs so far. The problem and the runs must outlive the search. */
void search_open(Search *search, const SearchProblem *problem, const SearchRun *runs,
                 int run_count);
void search_close(Search *search);

/* Its mean score, or else its bound; -INFINITY if it only ever failed. */
double search_score(const TriedPoint *tried);
/* NULL if the point has never run. */
TriedPoint *search_find(const Search *search, const SearchPoint *point);
/* A curve that has risen well above the leader is taken not to come down again further on. It may
 * do so at a bend; so with `at_bend`, only a loser that is at a bend itself counts. Nor is a broken
 * requirement met again further on. */
bool search_is_beyond_loser(const Search *search, const SearchPoint *point, bool at_bend);
/* Whether the point has lost or failed, or lies beyond one that has lost. */
bool search_has_dropped(const Search *search, const SearchPoint *point);
/* Of the points that were tried and are barred, or are not. INFINITY if there is none. */
double search_distance_to_nearest(const Search *search, const SearchPoint *point, bool barred);
/* How many points with that candidate were tried. */
int search_count_tried_at(const Search *search, int axis, int candidate);
