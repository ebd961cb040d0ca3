/* The report of smtmon compare. */
#pragma once

#include "analysis/change.h"
#include "report/phrases.h"
#include "report/report.h"

typedef struct {
    const char *old_path, *new_path;
    const Study *old, *new;
    ChangeList changes;
    double fail_above_pct; /* NAN if there is no gate */
} Comparison;

/* How many settings are shown to be worse by more than the gate allows. */
size_t comparison_failures(const Comparison *comparison);
/* What changed and whether the best setting moved, or why that cannot be said. */
char *comparison_sentence(const Comparison *comparison, char text[SENTENCE_MAX]);
/* Fails if there is nothing to compare, or `out` cannot be written. */
bool comparison_print(FILE *out, const Comparison *comparison, ReportFormat format, Error *error);
