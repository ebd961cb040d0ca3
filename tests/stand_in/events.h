/* Which events each PMU takes together, and how fast they count. */
#pragma once

#include <linux/perf_event.h>

#include "tests/stand_in/stand_in.h"

/* 0 or an errno, as the driver answers when the group's last event is added. */
int events_refusal(const struct perf_event_attr *group, int count, int cpu, bool of_task);
/* Whether the group has room beside the watchdog. */
bool events_get_on(const struct perf_event_attr *group, int count, int cpu);
/* Per second, while the CPU is busy or idle. */
double event_rate(const struct perf_event_attr *event, int cpu, bool busy);
