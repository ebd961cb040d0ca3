/* A sweep, or a single run, as a plan. */
#pragma once

#include "session/options.h"
#include "session/plan.h"

/* The product of the command line's lists. NULL if that is too long. `first` gets its first
 * setting. */
Plan *sweep_plan_of_options(const Options *options, Setting *first, Error *error);
Plan *sweep_plan_of_settings(const Setting *settings, int count, int repeat);
