/* --plot: hands the matches to smtmon-plot, which keeps cairo out of cmp_mp's start-up. */
#pragma once

#include "compare/model/pair.h"
#include "compare/sort/store.h"

typedef struct {
    const char *path;
    const char *regions[2]; /* FROM-TO of A and of B, or NULL */
    const char *mode;       /* its name */
    bool keep_order;
} PlotRequest;

/* Checks, before the search, that the plotter is installed and that the file can be written. */
bool plot_check(const PlotRequest *request, Error *error);
bool plot_draw(const PlotRequest *request, const Pair *pair, const Store *store, Pool *pool,
               Error *error);
