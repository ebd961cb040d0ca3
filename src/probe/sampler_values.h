/* Turns a sampler's readings of one tick into the values of each CPU, and their total. */
#pragma once

#include "probe/sampler_state.h"

void sampler_derive(Sampler *sampler, Sample *sample);
