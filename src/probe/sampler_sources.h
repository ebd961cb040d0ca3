/* Says where a sampler's metrics come from. */
#pragma once

#include "probe/sampler_state.h"

/* The best method that the plan, the topology and the permissions allow. */
ResidencySource sampler_best_residency(const Sampler *sampler);
/* Updates the sources of the metrics that are not plain counts. */
void sampler_name_sources(Sampler *sampler, bool counting);
/* Marks the planned events as missing, for good. */
void sampler_name_uncounted(Sampler *sampler);
