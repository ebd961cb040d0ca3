/* Says where a sampler's metrics come from. */
#pragma once

#include "probe/sampler_state.h"

/* The best method that the plan, the topology and the permissions allow. */
ResidencySource sampler_best_residency(const Sampler *sampler);
/* Brings every metric's source up to date. `counting`: the job's time comes from perf events. */
void sampler_name_sources(Sampler *sampler, bool counting);
