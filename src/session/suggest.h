/* The settings worth trying on a machine. */
#pragma once

#include "model/setting.h"
#include "model/topology.h"

enum { SUGGESTIONS_MAX = 16 };

/* Each SMT level that base->method can give, full; without SMT, a few thread counts. `thorough`
 * adds the levels partly filled. Returns how many. */
int suggest_settings(const Topology *topology, const Setting *base, bool thorough,
                     Setting settings[SUGGESTIONS_MAX]);
/* `setting` with smt and threads as a run would get them. */
Setting suggest_resolved(const Topology *topology, Setting setting);
