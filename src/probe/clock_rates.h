/* Clock rates as cpufreq reports them, for when cycles cannot be counted. */
#pragma once

#include "model/topology.h"

typedef struct {
    int *fds; /* by CPU number */
    int cpu_limit;
} ClockRates;

/* False if no CPU reports one. */
bool clock_rates_open(ClockRates *rates, const char *root, const Topology *topology);
/* NAN when unknown. */
double clock_rates_ghz(const ClockRates *rates, int cpu);
void clock_rates_close(ClockRates *rates);
