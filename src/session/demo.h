/* What the unattended demo runs, and what it says about it. */
#pragma once

#include "model/topology.h"
#include "session/options.h"
#include "session/plan.h"
#include "session/workload.h"

enum { DEMO_RUNS_KEPT = 200, DEMO_REST_S = 3 };

/* The job of the next round: the bundled jobs take turns, unless the user chose one. */
const BundledJob *demo_next_job(const Options *options, const BundledJob *job);
/* One round: the command line's lists, or else the settings that suit the machine. */
Plan *demo_plan(const Options *options, const Topology *topology, const Setting *base,
                unsigned round);
void demo_caption(char *caption, size_t size, const Workload *workload, const Topology *topology,
                  const Setting *setting);
