/* Rules out the settings that must not be recommended: those that break a requirement, and those
 * that fail where others do not. */
#pragma once

#include "analysis/study.h"

/* Sets each group's `unmet`, `overruled` and `unreliable`. */
void eligible_decide(Study *study);
