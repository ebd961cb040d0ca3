#include "analysis/search_model.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* A value that a spread may have, and how likely it is before any run. */
typedef struct {
    double sd, weight;
} Prior;

static const Prior trends[] = {{0.03, 1}, {0.2, 2}, {0.6, 3}};
static const Prior jaggednesses[] = {{0.005, 8}, {0.023, 4}, {0.05, 1}};
static const Prior noises[] = {{0.007, 6}, {0.02, 60}, {0.05, 4}, {0.12, 1}};

static const double level_variance = 1;
static const double decay_per_doubling = 1.3;
static const double likeness_across_bend = 0.92;
static const double interaction_share = 0.3;

static double normal_density(double z)
{
    return exp(-z * z / 2) / sqrt(2 * M_PI);
}

static double normal_below(double z)
{
    return erfc(-z / M_SQRT2) / 2;
}

static bool bends_between(const SearchAxis *axis, int a, int b)
{
    for (int i = a < b ? a : b; axis->bends && i < (a < b ? b : a); i++)
        if (axis->bends[i])
            return true;
    return false;
}

/* The correlation of two candidates: Matern's, of order 3/2. */
static double axis_likeness(const SearchAxis *axis, int a, int b)
{
    if (a == b || !axis->numbers)
        return a == b;
    double distance = decay_per_doubling * search_axis_distance(axis, a, b);
    return (1 + distance) * exp(-distance) * (bends_between(axis, a, b) ? likeness_across_bend : 1);
}

/* The covariance of two points' smooth parts, for a trend of 1. Each axis has an effect of its
 * own, which carries over to other points, and the axes also act together. */
static double likeness(const SearchSpace *space, const SearchPoint *a, const SearchPoint *b)
{
    double apart = 0, together = 1;
    int varying = 0;
    for (int i = 0; i < space->axis_count; i++) {
        if (space->axes[i].count == 1)
            continue;
        double alike = axis_likeness(&space->axes[i], a->at[i], b->at[i]);
        apart += alike;
        together *= alike;
        varying++;
    }
    return apart + (varying > 1 ? interaction_share * together : 0);
}

static double covariance(const SearchModel *model, double alike, bool same_point)
{
    const SearchSpreads *sd = &model->spreads;
    return level_variance + sd->trend * sd->trend * alike + same_point * sd->jagged * sd->jagged;
}

static double covariance_of(const SearchModel *model, const SearchPoint *a, const SearchPoint *b)
{
    return covariance(model, likeness(model->space, a, b), search_point_equal(a, b));
}

static double dot(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Forward substitution, in place, with the first `count` rows of the factor. */
static void solve(const SearchModel *model, double *vector, int count)
{
    for (int i = 0; i < count; i++) {
        const double *row = &model->factor[i * model->count];
        vector[i] = (vector[i] - dot(row, vector, i)) / row[i];
    }
}

/* Adds row i to the factor. Returns the log likelihood of that evidence, given the earlier. */
static double absorb(SearchModel *model, int i)
{
    const SearchEvidence *evidence = &model->evidence[i];
    const double *alike = &model->likeness[i * model->count];
    double *row = &model->factor[i * model->count], noise = model->spreads.noise;
    for (int j = 0; j <= i; j++)
        row[j] = covariance(model, alike[j], j == i);
    solve(model, row, i);
    double sd = sqrt(row[i] - dot(row, row, i) + noise * noise / fmax(evidence->count, 1));
    double z = (evidence->score - model->level - dot(row, model->residuals, i)) / sd;
    if (evidence->count) {
        row[i] = sd;
        model->residuals[i] = z;
        return -z * z / 2 - log(sd) - (evidence->count - 1) * log(noise) -
               evidence->squares / (2 * noise * noise);
    }
    /* A bound cuts the forecast's lower tail off. It stands in as the vaguer measurement that
     * would give the forecast the same mean and variance as that cut does. */
    z = fmin(fmax(z, -6), 20);
    double beyond = normal_below(-z), shift = normal_density(z) / beyond;
    double shrink = sqrt(shift * (shift - z));
    row[i] = sd / shrink;
    model->residuals[i] = shift / shrink;
    return log(beyond);
}

static double absorb_all(SearchModel *model)
{
    double likelihood = 0;
    for (int i = 0; i < model->count; i++)
        likelihood += absorb(model, i);
    return likelihood;
}

/* Averages the spreads of all combinations, weighted by how well each explains the evidence. */
static SearchSpreads likely_spreads(SearchModel *model)
{
    double best = -INFINITY, total = 0, trend = 0, jagged = 0, noise = 0;
    for (const Prior *t = trends; t < trends + COUNT_OF(trends); t++)
        for (const Prior *j = jaggednesses; j < jaggednesses + COUNT_OF(jaggednesses); j++)
            for (const Prior *n = noises; n < noises + COUNT_OF(noises); n++) {
                model->spreads = (SearchSpreads){t->sd, j->sd, n->sd};
                double fit = absorb_all(model) + log(t->weight * j->weight * n->weight);
                /* Weights are relative to the best fit so far, so that they cannot underflow. */
                double keep = exp(fmin(best - fit, 0)), weight = exp(fmin(fit - best, 0));
                best = fmax(best, fit);
                total = total * keep + weight;
                trend = trend * keep + weight * t->sd;
                jagged = jagged * keep + weight * j->sd;
                noise = noise * keep + weight * n->sd;
            }
    return (SearchSpreads){trend / total, jagged / total, noise / total};
}

void search_model_fit(SearchModel *model, const SearchSpace *space, const SearchEvidence *evidence,
                      int count)
{
    size_t size = (size_t)count;
    *model = (SearchModel){.space = space, .evidence = must_calloc(size, sizeof *evidence)};
    model->likeness = must_calloc(size * (2 * size + 3), sizeof(double));
    model->factor = model->likeness + size * size;
    model->residuals = model->factor + size * size;
    model->base = model->residuals + size;
    model->other = model->base + size;
    for (int bounds = 0; bounds <= 1; bounds++)
        for (int i = 0; i < count; i++)
            if ((evidence[i].count == 0) == bounds)
                model->evidence[model->count++] = evidence[i];
    model->level = model->evidence[0].score;
    for (int i = 0; i < count; i++)
        for (int j = 0; j <= i; j++)
            model->likeness[i * count + j] =
                likeness(space, &model->evidence[i].point, &model->evidence[j].point);
    model->spreads = likely_spreads(model);
    absorb_all(model);
}

/* Returns the variance of the point's score. */
static double project(const SearchModel *model, const SearchPoint *point, double *solved)
{
    for (int i = 0; i < model->count; i++)
        solved[i] = covariance_of(model, point, &model->evidence[i].point);
    solve(model, solved, model->count);
    return covariance_of(model, point, point) - dot(solved, solved, model->count);
}

void search_model_set_base(SearchModel *model, const SearchPoint *point)
{
    model->base_point = *point;
    model->base_variance = project(model, point, model->base);
    model->base_score = model->level + dot(model->base, model->residuals, model->count);
}

SearchForecast search_model_forecast(const SearchModel *model, const SearchPoint *point)
{
    double variance = project(model, point, model->other);
    double shared = covariance_of(model, point, &model->base_point) -
                    dot(model->other, model->base, model->count);
    double score = model->level + dot(model->other, model->residuals, model->count);
    return (SearchForecast){score - model->base_score,
                            sqrt(fmax(variance + model->base_variance - 2 * shared, 1e-12)),
                            model->base_variance > variance};
}

void search_model_free(SearchModel *model)
{
    free(model->evidence);
    free(model->likeness);
}

double search_chance_below(SearchForecast forecast, double limit)
{
    return normal_below((limit - forecast.gap) / forecast.sd);
}
