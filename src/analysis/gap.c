#include "analysis/gap.h"

#include <stdlib.h>

#include "base/memory.h"

/* Runs that happen to agree exactly, as rounded figures do, are not that exact. */
static const double least_spread = 0.001;
/* A setting whose variance is this many times the median is noisy in a way of its own. */
static const double wild_variance = 25;

static double own_variance(const Noise *noise, const Summary *summary)
{
    double spread = summary->sd / (noise->scale ? noise->scale : summary->mean);
    return spread * spread + least_spread * least_spread;
}

static double choose_scale(const Study *study, Quantity quantity)
{
    double largest = 0;
    bool positive = true;
    study_for_each (group, study) {
        positive &= !(group->of[quantity].mean <= 0);
        largest = fmax(largest, fabs(group->of[quantity].mean));
    }
    return positive ? 0 : largest ? largest : 1;
}

static double median_variance(const Study *study, const Noise *noise)
{
    double *variances = must_calloc(study->group_count + 1, sizeof(double));
    size_t count = 0;
    study_for_each (group, study)
        if (group->of[noise->quantity].count > 1)
            variances[count++] = own_variance(noise, &group->of[noise->quantity]);
    values_sort(variances, count);
    double median = variances[count / 2];
    free(variances);
    return median;
}

Noise noise_of(const Study *study, Quantity quantity)
{
    Noise noise = {quantity, .scale = choose_scale(study, quantity)};
    double most = wild_variance * median_variance(study, &noise);
    study_for_each (group, study) {
        const Summary *summary = &group->of[quantity];
        if (summary->count > 1) {
            noise.variance += (summary->count - 1) * fmin(own_variance(&noise, summary), most);
            noise.freedom += summary->count - 1;
        }
    }
    noise.variance /= noise.freedom;
    return noise;
}

/* With the setting's own runs counting for their number, and the rest of the study for `borrowed`.
 */
static Estimate estimate(const Noise *noise, const Summary *summary, double borrowed)
{
    double freedom = summary->count - 1;
    if (!freedom)
        return (Estimate){summary->mean, noise->variance, noise->freedom};
    double squares = freedom * own_variance(noise, summary) + borrowed * noise->variance;
    return (Estimate){summary->mean, squares / (freedom + borrowed) / summary->count,
                      freedom + borrowed};
}

static double gap_size(const Noise *noise, double from, double to)
{
    return noise->scale ? (to - from) / noise->scale : log(to / from);
}

Gap gap_between(const Noise *noise, const Group *from, const Group *to)
{
    const Summary *first = &from->of[noise->quantity], *second = &to->of[noise->quantity];
    Gap gap = {gap_size(noise, first->mean, second->mean), NAN, NAN, NAN};
    if (!noise->freedom)
        return gap;
    /* A few runs often look steadier than they are, so their spread is drawn up towards that of the
     * study. It is never drawn down. */
    double borrowed = fmax(4, fmin(noise->freedom / 5, 10));
    Estimate a = estimate(noise, first, borrowed), b = estimate(noise, second, borrowed);
    double own = estimate(noise, first, 0).variance + estimate(noise, second, 0).variance;
    gap.error = sqrt(fmax(own, a.variance + b.variance));
    gap.freedom = fmin(welch_freedom(a, b), noise->freedom);
    gap.spread_of_a_run = gap.error * sqrt(2 / (1.0 / first->count + 1.0 / second->count));
    return gap;
}

double gap_chance(Gap gap)
{
    return isnan(gap.error) ? 1 : student_tail(gap.size / gap.error, gap.freedom);
}
