#include "tests/monitor/fake_pmu.h"

#include <errno.h>
#include <fcntl.h>

FakePmu fake;
static FakeGroup by_leader[256];

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(pmu_detect) __wrap_pmu_detect;
__typeof__(pmu_open) __wrap_pmu_open;
__typeof__(pmu_read) __wrap_pmu_read;

void __wrap_pmu_detect(Pmu *pmu)
{
    *pmu = fake.pmu;
}

int __wrap_pmu_open(const struct perf_event_attr *attributes, int pid, int cpu, int leader,
                    unsigned long flags)
{
    (void)pid, (void)flags;
    FakeGroup fresh = {.cpu = cpu, .running = cpu < 0, .value = cpu < 0 ? fake.trial_value : 0};
    if (attributes->type != PERF_TYPE_SOFTWARE &&
        !fake.accepts(leader < 0 ? &fresh : &by_leader[leader], attributes)) {
        errno = EINVAL;
        return -1;
    }
    int fd = open("/dev/null", O_RDONLY);
    FakeGroup *group = &by_leader[leader < 0 ? fd : leader];
    if (leader < 0)
        *group = fresh;
    if (leader < 0 && cpu >= 0)
        fake.opened[fake.opened_count++] = group;
    group->events[group->count++] = *attributes;
    return fd;
}

bool __wrap_pmu_read(int leader, int count, GroupReading *reading)
{
    FakeGroup *group = &by_leader[leader];
    *reading = (GroupReading){.enabled = group->enabled, .running = group->running};
    for (int i = 0; i < count; i++)
        reading->values[i] = group->value;
    errno = ECHILD;
    return group->failures-- <= 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
