/* What the runs so far suggest about every point: a Gaussian process over the scores. A score is
 * the logarithm of what is minimised, so a difference of 0.03 is about 3%. */
#pragma once

#include "analysis/search_space.h"

/* The runs of one point. */
typedef struct {
    SearchPoint point;
    int count;      /* of runs behind `score`; 0 if `score` is only a lower bound */
    double score;   /* their mean */
    double squares; /* the sum of their squared deviations from it */
} SearchEvidence;

/* The standard deviations that the model chooses to fit the evidence. */
typedef struct {
    double trend;  /* of the smooth part of the curve */
    double jagged; /* of one point's true score from that smooth part */
    double noise;  /* of one run's score from its point's true score */
} SearchSpreads;

typedef struct {
    const SearchSpace *space;
    SearchEvidence *evidence; /* those with runs, then the bounds */
    int count;
    SearchSpreads spreads;
    double level;         /* the score that is expected before any evidence */
    double *likeness;     /* count by count: see `likeness` */
    double *factor;       /* count by count: the Cholesky factor of the evidence's covariance */
    double *residuals;    /* the evidence, less `level`, solved against `factor` */
    double *base, *other; /* room for two points' covariances, solved against `factor` */
    SearchPoint base_point;
    double base_score, base_variance;
} SearchModel;

/* How a point's true score compares with the base's. */
typedef struct {
    double gap, sd;     /* of the point's score less the base's */
    bool base_is_vague; /* a run of the base would say more about the gap than a run of the point */
} SearchForecast;

/* At least one piece of evidence must have runs. Takes O(count^3). */
void search_model_fit(SearchModel *model, const SearchSpace *space, const SearchEvidence *evidence,
                      int count);
void search_model_set_base(SearchModel *model, const SearchPoint *point);
SearchForecast search_model_forecast(const SearchModel *model, const SearchPoint *point);
void search_model_free(SearchModel *model);

/* The chance that the gap is below `limit`. */
double search_chance_below(SearchForecast forecast, double limit);
