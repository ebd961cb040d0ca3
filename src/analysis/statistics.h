/* Means, their intervals, and whether two of them differ. */
#pragma once

#include <stddef.h>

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

void values_sort(double *values, size_t count);
/* Of at least one value, in order. */
double sorted_median(const double *values, size_t count);

/* A mean, the variance of that mean, and the degrees of freedom behind the variance. */
typedef struct {
    double mean, variance, freedom;
} Estimate;

/* The degrees of freedom of the difference of two means, by Welch and Satterthwaite. */
double welch_freedom(Estimate a, Estimate b);
/* The chance that Student's t exceeds t. */
double student_tail(double t, double freedom);
/* The inverse of student_tail, for a tail below a half. */
double student_quantile(double tail, double freedom);
