/* smtmon tune as a plan: the search chooses each run, and says when it has lost. */
#pragma once

#include "model/topology.h"
#include "session/options.h"
#include "session/plan.h"

/* For `base`, see tune_space_open. The options and the topology must outlive the plan. */
Plan *tune_plan_open(const Options *options, const Topology *topology, const Setting *base);
