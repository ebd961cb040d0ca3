/* What "the same study" means, for a report that pools runs and for --resume, which adds to them.
 */
#pragma once

#include "base/error.h"
#include "model/run.h"

/* 0 if two runs are of the same job on the same machine; otherwise an order. */
int same_study_compare(const Run *a, const Run *b);
/* Fails, naming the difference, unless `now` may be pooled with `earlier`. Where their settings are
 * equal, so must their CPUs be. */
bool same_study_check(const Run *earlier, const Run *now, Error *error);

/* Files of one job on one machine may still disagree, as after a rebuild. Takes their runs, in the
 * order of their settings and then of their files. Sets parts[recording] to the same number, from
 * 0, for the files that agree, and returns how many numbers it used. */
int same_study_split(const Run *const *runs, size_t count, int *parts);
