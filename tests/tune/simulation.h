/* Searches on curves that are known, with made-up noise. */
#pragma once

#include "analysis/search.h"

typedef struct Landscape Landscape;
struct Landscape {
    SearchProblem problem;
    /* The truth. A value of NAN is a run that fails. Without `seconds`, the value is the time. */
    double (*value)(const Landscape *self, const SearchPoint *point);
    double (*seconds)(const Landscape *self, const SearchPoint *point);
    double (*shortfall)(const SearchPoint *point); /* over 1 breaks the requirement; may be NULL */
    const void *data;
    double noise;       /* the standard deviation of the logarithm of a run's figures */
    double cold_factor; /* by which the first run is slower; 0 for none */
    int disturbed_run;  /* counting from 1: it takes twice as long, and is flagged */
    double spike_rate;  /* the share of runs that take 30 to 130% longer */
};

enum { SIMULATED_RUNS_MAX = 512 };

typedef struct {
    SearchRun runs[SIMULATED_RUNS_MAX];
    int run_count;
    SearchStep last; /* the step that ended it */
    double seconds;
} SimulatedSearch;

typedef struct {
    double hit_rate; /* the share of choices whose true value is within 3% of the best */
    double cost;     /* the mean machine time, in runs of the fastest point */
} SearchScore;

void simulate_search(const Landscape *landscape, unsigned seed, SimulatedSearch *result);
SearchScore score_searches(const Landscape *landscape, int seeds);
/* The same for running every point `repeat` times, and taking the best mean. */
SearchScore score_sweeps(const Landscape *landscape, int repeat, int seeds);
