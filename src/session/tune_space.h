/* The settings that smtmon tune chooses among, as a problem for the search. Axis d is dimension d.
 */
#pragma once

#include "analysis/search.h"
#include "model/metric.h"
#include "model/topology.h"
#include "session/options.h"
#include "session/plan.h"

/* It points into itself, so it must not be moved. */
typedef struct {
    SearchProblem problem;
    const Topology *topology;
    int *values[DIMENSION_LIMIT]; /* of each axis's candidates */
    int capacity[1 << SMT_MODES]; /* hardware threads, by candidate of the SMT axis */
    bool may_oversubscribe;       /* the user listed the thread counts */
    SearchPoint landmarks[1 << SMT_MODES], baseline;
} TuneSpace;

/* A dimension without a list keeps its value in `base`, except the SMT level and the threads. */
void tune_space_open(TuneSpace *space, const Options *options, const Topology *topology,
                     const Setting *base);
void tune_space_close(TuneSpace *space);

/* While held, the search keeps the SMT level and the thread count that it started with. */
void tune_space_hold_threads(TuneSpace *space, bool held);

Setting tune_space_setting(const TuneSpace *space, const SearchPoint *point);
/* False if the setting is not in the space. A candidate of 0 threads matches any count. */
bool tune_space_point(const TuneSpace *space, const Setting *setting, SearchPoint *point);
/* How many valid settings there are. */
double tune_space_size(const TuneSpace *space);
/* The values that none of the runs has, such as "threads 1-7,9; pin compact"; or "". With no runs,
 * that is every dimension that varies. */
char *tune_space_untried(const TuneSpace *space, const SearchRun *runs, int count,
                         char text[UNTRIED_TEXT_MAX]);
