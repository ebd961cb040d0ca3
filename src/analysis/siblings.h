/* Whether a study's SMT levels mean anything. A guest's "siblings" are often whole cores of the
 * host, and a sweep there would show a gain of 100% for each. */
#pragma once

#include "analysis/study.h"

/* Why the levels cannot be compared, to follow "since"; or NULL. Needs the groups' summaries. */
const char *siblings_doubt(const Study *study);
