/* Sorts runs into studies, and analyses each. */
#pragma once

#include "analysis/study.h"

typedef struct {
    Study *items; /* in the order of their first runs */
    size_t count;
    const Run **runs;
} StudyList;

/* The result points into `runs`, so build it again when they change. Takes O(n log n). */
void study_list_build(StudyList *studies, const RunList *runs);
void study_list_free(StudyList *studies);
/* Where a run of that list, or one like it, belongs. NULL if nowhere. */
const Study *study_of_run(const StudyList *studies, const Run *run);
