/* The steps from a study's runs to its verdicts. */
#pragma once

#include "analysis/study.h"

/* Fills in a study that has its runs, in the order of their settings, `list` and `standings`. */
void study_analyse(Study *study);
