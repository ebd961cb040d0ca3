/* Which setting wins, and which cannot be told from it. */
#pragma once

#include "analysis/study.h"

/* Fills in the study's verdict for a goal, and marks the best groups. */
void verdict_reach(Study *study, Goal goal);
