#include "session/suggest.h"

#include "control/placement.h"
#include "model/metric.h"

static int count_cores(const Topology *topology)
{
    CpuSet cpus;
    Error offline;
    return placement_choose(topology, &(Setting){.smt = 1}, &cpus, &offline) ? cpuset_count(&cpus)
                                                                             : 0;
}

Setting suggest_resolved(const Topology *topology, Setting setting)
{
    CpuSet cpus;
    Error offline;
    if (placement_choose(topology, &setting, &cpus, &offline) || setting.threads)
        return setting;
    /* The level needs hotplug first. */
    setting.threads =
        placement_default_threads(count_cores(topology) * setting.smt, topology->cpu_quota);
    return setting;
}

int suggest_settings(const Topology *topology, const Setting *base, bool thorough,
                     Setting settings[SUGGESTIONS_MAX])
{
    Error refusal;
    int cores = suggest_resolved(topology, (Setting){.smt = 1}).threads, count = 0;
    bool has_smt = placement_check(topology, 2, base->method, &refusal);
    Setting setting = *base;
    setting.smt = 1;
    for (int halvings = has_smt ? thorough : 3; halvings > 0; halvings--) {
        setting.threads = cores >> halvings;
        if (setting.threads)
            settings[count++] = setting;
    }
    for (; setting.smt < 1 << SMT_MODES &&
           placement_check(topology, setting.smt, base->method, &refusal);
         setting.smt *= 2) {
        for (int filled = thorough ? 1 : setting.smt; filled <= setting.smt; filled *= 2) {
            setting.threads = filled < setting.smt ? cores * filled : 0;
            settings[count++] = setting;
        }
    }
    return count;
}
