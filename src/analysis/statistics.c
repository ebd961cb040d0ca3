#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>

/* The regularised incomplete beta function by its continued fraction (DLMF 8.17.22), which
 * converges quickly for x below (a + 1) / (a + b + 2). */
static double beta_fraction(double x, double a, double b)
{
    double c = 1, d = 0, fraction = 1;
    for (int step = 1; step < 2000; step++) {
        int m = step / 2;
        double term = step % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        term *= x / ((a + step - 1) * (a + step));
        d = 1 / (1 + term * d);
        c = 1 + term / c;
        fraction *= c * d;
        if (fabs(c * d - 1) < 1e-13)
            break;
    }
    return exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)) / (a * fraction);
}

double student_tail(double t, double freedom)
{
    double x = freedom / (freedom + t * t), a = freedom / 2, b = 0.5;
    double both_tails =
        x < (a + 1) / (a + b + 2) ? beta_fraction(x, a, b) : 1 - beta_fraction(1 - x, b, a);
    return t < 0 ? 1 - both_tails / 2 : both_tails / 2;
}

double student_quantile(double tail, double freedom)
{
    double low = 0, high = 1;
    while (student_tail(high, freedom) > tail)
        high *= 2;
    while (high - low > 1e-10 * high) {
        double middle = (low + high) / 2;
        *(student_tail(middle, freedom) > tail ? &low : &high) = middle;
    }
    return high;
}

/* The t that leaves 2.5% in each tail. Most calls repeat a recent one, so those are kept. */
static double student_95(int freedom)
{
    enum { KEPT = 64 };
    static _Thread_local int known_freedom[KEPT];
    static _Thread_local double known[KEPT];
    int slot = freedom % KEPT;
    if (known_freedom[slot] != freedom)
        known[slot] = student_quantile(0.025, freedom);
    known_freedom[slot] = freedom;
    return known[slot];
}

/* Welford's update, which keeps its precision on counts in the billions. */
void summary_add(Summary *summary, double value)
{
    if (!isfinite(value))
        return;
    if (!summary->count || value < summary->min)
        summary->min = value;
    if (!summary->count || value > summary->max)
        summary->max = value;
    double deviation = value - summary->mean;
    summary->mean += deviation / ++summary->count;
    summary->sd += deviation * (value - summary->mean);
}

void summary_finish(Summary *summary)
{
    if (!summary->count)
        summary->mean = summary->min = summary->max = NAN;
    if (summary->count < 2) {
        summary->sd = summary->margin = NAN;
        return;
    }
    summary->sd = sqrt(summary->sd / (summary->count - 1));
    summary->margin = student_95(summary->count - 1) * summary->sd / sqrt(summary->count);
}

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void values_sort(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
}

double sorted_median(const double *values, size_t count)
{
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double welch_freedom(Estimate a, Estimate b)
{
    double share = a.variance + b.variance ? a.variance / (a.variance + b.variance) : 0.5;
    return 1 / (share * share / a.freedom + (1 - share) * (1 - share) / b.freedom);
}
