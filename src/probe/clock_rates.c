#include "probe/clock_rates.h"

#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

bool clock_rates_open(ClockRates *rates, const char *root, const Topology *topology)
{
    bool any = false;
    rates->cpu_limit = topology->cpu_limit;
    rates->fds = must_calloc((size_t)rates->cpu_limit, sizeof(int));
    for (int cpu = 0; cpu < rates->cpu_limit; cpu++) {
        char path[PATH_MAX];
        text_format(path, sizeof path, "%s/sys/devices/system/cpu/cpu%d/cpufreq/scaling_cur_freq",
                    root, cpu);
        rates->fds[cpu] = topology->cpus[cpu].online ? open(path, O_RDONLY | O_CLOEXEC) : -1;
        any |= rates->fds[cpu] >= 0;
    }
    return any;
}

double clock_rates_ghz(const ClockRates *rates, int cpu)
{
    char text[24] = "";
    if (cpu >= rates->cpu_limit || rates->fds[cpu] < 0 ||
        pread(rates->fds[cpu], text, sizeof text - 1, 0) <= 0)
        return NAN;
    long khz = strtol(text, NULL, 10);
    return khz > 0 ? (double)khz * 1e-6 : NAN;
}

void clock_rates_close(ClockRates *rates)
{
    for (int cpu = 0; cpu < rates->cpu_limit; cpu++)
        if (rates->fds[cpu] >= 0)
            close(rates->fds[cpu]);
    free(rates->fds);
    *rates = (ClockRates){0};
}
