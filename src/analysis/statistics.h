/* Means, their intervals, and whether two of them differ. */
#pragma once

/* Start with all zero, add values, then finish. What the values cannot give is NAN. */
typedef struct {
    int count;
    double mean, min, max;
    double sd;     /* sample standard deviation; until finished, the sum of squared deviations */
    double margin; /* the 95% interval of the mean is mean - margin to mean + margin */
} Summary;

/* Ignores NAN. */
void summary_add(Summary *summary, double value);
void summary_finish(Summary *summary);

/* A mean, the variance of that mean, and the degrees of freedom behind the variance. */
typedef struct {
    double mean, variance, freedom;
} Estimate;

/* The chance that Student's t exceeds t. */
double student_tail(double t, double freedom);
/* The t that leaves so much in the upper tail, which is below a half. */
double student_quantile(double tail, double freedom);
/* Welch's one-sided test: the chance of `high` lying this far above `low` if they are equal. */
double welch_test(Estimate low, Estimate high);
