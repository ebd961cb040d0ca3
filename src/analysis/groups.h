/* Decides which runs of a study count, and gathers them by setting. */
#pragma once

#include "analysis/study.h"

/* The study's runs must be in the order of their settings. Leaves them as study.h describes. */
void groups_build(Study *study);
