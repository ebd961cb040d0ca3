#include "analysis/siblings.h"

#include <string.h>

#include "model/platform.h"

static bool keeps_busy(const Group *group, int cpus)
{
    return group->of[METRIC_JOB_S].mean > 0.8 * cpus * group->of[QUANTITY_TIME].mean;
}

/* Without residency events, only the speed can show it. */
static bool gains_as_whole_cores_would(const Study *study, const Group *group)
{
    const Run *run = group->runs[0];
    const Group *smt1 = study_lowest(study, QUANTITY_TIME, 1);
    int smt = group->setting.smt;
    return smt > 1 && smt1 && strcmp(run->context->hypervisor, PLATFORM_GUEST) == 0 &&
           run->context->residency != RESIDENCY_MODE_EVENTS &&
           run->context->residency != RESIDENCY_ONE_THREAD_EVENT &&
           keeps_busy(smt1, run->context->cores) && keeps_busy(group, smt * run->context->cores) &&
           smt1->of[QUANTITY_TIME].mean > 0.9 * smt * group->of[QUANTITY_TIME].mean;
}

const char *siblings_doubt(const Study *study)
{
    if (!study->group_count ||
        study->groups[0].setting.smt == study->groups[study->group_count - 1].setting.smt)
        return NULL;
    if (study->flags & FLAG_FALSE_SIBLINGS)
        return "the siblings in this virtual machine are not real: the processor's own SMT mode "
               "contradicts the SMT level";
    study_for_each (group, study)
        if (gains_as_whole_cores_would(study, group))
            return "the siblings in this virtual machine seem not to be real: they ran as fast as "
                   "whole cores";
    return NULL;
}
