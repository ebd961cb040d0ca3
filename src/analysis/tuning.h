/* The verdict on runs that smtmon tune chose. Most settings ran once, so the lowest mean would be
 * the luckiest; the search's own winner is taken instead, by the fresh runs that confirmed it. */
#pragma once

#include "analysis/study.h"

/* Before the groups are summarised. Leaves `study->tuning` all zero unless the latest run was tuned
 * for the study's goal. */
void tuning_survey(Study *study, const Run *latest);
/* False for the winner's runs that only made it the winner. */
bool tuning_counts(const Study *study, const Run *run);
/* Replaces the verdict for the study's goal. Settings within the tolerance tie with the winner. */
void tuning_reach(Study *study);
/* From `*index` on, the next run that was stopped for having lost, and whose setting never
 * finished. Start with 0. NULL after the last. */
const Run *tuning_next_bound(const Study *study, size_t *index);
