/* Sorts runs into studies, and analyses each. */
#pragma once

#include "analysis/study.h"

typedef struct {
    Study *items; /* in the order of their first runs */
    size_t count;
    const Run **runs, *list;
    Standing *standings; /* these two are in the order of the list */
    int *study_numbers;
} StudyList;

/* The result points into `runs`, so build it again when they change. Takes O(n log n). */
void study_list_build(StudyList *studies, const RunList *runs);
void study_list_free(StudyList *studies);
/* The run must be one of that list. */
const Study *study_of_run(const StudyList *studies, const Run *run);
