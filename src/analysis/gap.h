/* How far apart two settings are in one quantity, and how sure that is. */
#pragma once

#include "analysis/study.h"

/* How much the runs of a study vary. */
typedef struct {
    Quantity quantity;
    double scale;    /* 0 if gaps are ratios. With means that are not all positive, their unit */
    double variance; /* of one run, relative, pooled over the settings */
    double freedom;  /* 0 if no setting was repeated */
} Noise;

Noise noise_of(const Study *study, Quantity quantity);

/* All relative: a size of 0.01 is about 1%. */
typedef struct {
    double size;            /* positive if the second is the higher */
    double error, freedom;  /* the standard error of the size; NAN without repeats */
    double spread_of_a_run; /* the error that one run of each would give */
} Gap;

Gap gap_between(const Noise *noise, const Group *from, const Group *to);
/* The chance of a size this high, or higher, between equal settings. 1 without repeats. */
double gap_chance(Gap gap);
