/* Whether a study's settings can be compared at all: whether their runs did the same work, on the
 * CPUs and with the threads that their labels say. */
#pragma once

#include "analysis/study.h"

/* The first reason why not. Needs the groups' summaries. */
Objection comparable_check(const Study *study);
/* Whether the job kept as many CPUs busy, for as long, whatever the thread count. The kind is
 * OBJECTION_NONE if not. */
Objection comparable_check_threads(const Study *study);
/* The same for whether all runs but the first failed early, as when a compressor will not overwrite
 * its output. */
Objection comparable_check_failures(const Study *study);
/* How many threads a group's runs had at work; NAN if that is not known. */
double comparable_threads_used(const Group *group);
/* The first group that ran many more threads than its label says, or NULL. */
const Group *comparable_find_extra_threads(const Study *study);
/* Whether smtmon timed runs that did little more than start, at every setting. */
bool comparable_all_trivial(const Study *study);
/* Whether a server used next to no CPU while its client ran, at every setting. */
bool comparable_server_idle(const Study *study);
/* The seconds that every run took, if they are a whole number or a rate differed in them; or 0. */
double comparable_fixed_seconds(const Study *study);
