/* How a hardware thread's time divides among the SMT modes. Each method gives weights, one for each
 * mode, in any unit. */
#pragma once

#include "model/counter.h"

/* From POWER's mode events or Intel's one-thread-active event. The one mode up to SMT4 that has no
 * event gets the remainder. False if there are no such counts. */
bool residency_from_counts(const Counts *counts, double weights[SMT_MODES]);
/* Whether any mode event counted. Until one has, the remainder is not to be trusted. */
bool residency_events_counted(const Counts *counts);
/* Assumes that the siblings, each busy for a share of the time, are busy independently. */
void residency_estimate(const double *sibling_busy, int siblings, double weights[SMT_MODES]);
/* Stores the weights as percentages. They stay missing if all are zero. */
void residency_store(Values *values, const double weights[SMT_MODES]);
