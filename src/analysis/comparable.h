/* Whether a study's settings can be compared at all: whether their runs did the same work, on the
 * CPUs and with the threads that their labels say. */
#pragma once

#include "analysis/study.h"

/* The first reason why not. Needs the groups' summaries. */
Objection comparable_check(const Study *study);
/* Whether the job kept as many CPUs busy, for as long, whatever the thread count. The kind is
 * OBJECTION_NONE if not. */
Objection comparable_check_threads(const Study *study);
/* How many threads a group's runs had at work; NAN if that is not known. */
double comparable_threads_used(const Group *group);
/* The first group that ran many more threads than its label says, or NULL. */
const Group *comparable_find_extra_threads(const Study *study);
/* The whole number of seconds that every run took, or 0. */
double comparable_fixed_seconds(const Study *study);
