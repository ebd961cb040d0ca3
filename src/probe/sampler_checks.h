/* Holds each tick's readings against what else is known, so that a wrong source is dropped. */
#pragma once

#include "probe/sampler_state.h"

/* Blanks the counts of events that are not to be trusted. True if that changes any source. */
bool sampler_check_events(Sampler *sampler);
/* True if the residency events have just been contradicted, and must give way. */
bool sampler_check_modes(Sampler *sampler, double seconds);
void sampler_check_power(Sampler *sampler, double seconds);
