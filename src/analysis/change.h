/* How each setting changed between two studies of a job: smtmon compare. */
#pragma once

#include "analysis/study.h"

typedef struct {
    const Group *old, *new; /* `new` is NULL if the setting now fails every time */
    /* In percent of the old mean. The intervals of all the settings hold together 95% of the time.
     * They are NAN where there are no repeats to give a spread. */
    double pct, low_pct, high_pct;
    bool newly_failing; /* most of its runs fail now, and none did before */
} Change;

typedef struct {
    Quantity quantity;
    bool maximise;
    Change *items; /* for the settings that both studies ran */
    size_t count;
} ChangeList;

/* In the quantity of the new study's goal. The caller frees `items`. */
ChangeList change_list_build(const Study *old, const Study *new);
/* Whether the runs show that the setting is worse, or better, by more than so many percent. */
bool change_is_worse(const ChangeList *list, const Change *change, double by_pct);
bool change_is_better(const ChangeList *list, const Change *change, double by_pct);
