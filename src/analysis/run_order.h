/* Sorts pointers to runs. */
#pragma once

#include "model/run.h"

typedef int RunOrder(const Run *a, const Run *b, const void *context);

/* Runs that compare equal keep their order. A million runs have few settings between them, so this
 * reads each run once and sorts only the kinds, where qsort would fetch each twenty times. */
void runs_sort(const Run **runs, size_t count, RunOrder *compare, const void *context);
/* Into the order of their list. */
void runs_sort_by_place(const Run **runs, size_t count);
