/* Finds the runs that lie far from the others of their setting: a cold cache, a moment of other
 * work. One such run would outweigh all the rest in a mean. */
#pragma once

#include "analysis/study.h"

/* The study's runs must be in the order of their settings. Changes the standing of those that are
 * odd in the quantity of that goal. */
void odd_runs_mark(const Study *study, Goal goal);
