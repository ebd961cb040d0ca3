/* Whether the job ran about as many threads as its settings say. */
#pragma once

#include "analysis/study.h"

/* Whether the job kept as many CPUs busy, for as long, whatever the thread count. The kind is
 * OBJECTION_NONE if not. */
Objection thread_count_check(const Study *study);
/* How many threads a group's runs had at work; NAN if that is not known. */
double thread_count_used(const Group *group);
/* The first group that ran many more threads than its label says, or NULL. */
const Group *thread_count_find_extra(const Study *study);
