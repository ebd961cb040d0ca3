#include "analysis/eligible.h"

#include <stdlib.h>

#include "base/memory.h"

/* The mean decides, unless one run tips it: the median and the mean of the other runs then agree
 * with each other against it. Sets `tipping` to that run. */
static bool meets(const Study *study, const Group *group, const Requirement *requirement,
                  const Run **tipping)
{
    const Summary *summary = &group->of[requirement->quantity];
    bool met = requirement_met(requirement, summary->mean);
    if (summary->count < 3 ||
        requirement_met(requirement, summary->min) == requirement_met(requirement, summary->max))
        return met;
    double *values = must_calloc(group->run_count, sizeof(double));
    size_t count = 0;
    for (size_t i = 0; i < group->run_count; i++)
        count += !isnan(values[count] = study_value(study, group->runs[i], requirement->quantity));
    values_sort(values, count);
    double median = sorted_median(values, count);
    free(values);
    double furthest = summary->max - median > median - summary->min ? summary->max : summary->min;
    double others = (summary->mean * summary->count - furthest) / (summary->count - 1);
    if (requirement_met(requirement, median) == met || requirement_met(requirement, others) == met)
        return met;
    for (size_t i = 0; i < group->run_count; i++)
        if (study_value(study, group->runs[i], requirement->quantity) == furthest)
            *tipping = group->runs[i];
    return !met;
}

static void apply_requirements(const Study *study, Group *group)
{
    const Aim *aim = &study->aim;
    for (const Requirement *each = aim->requirements;
         each < aim->requirements + aim->requirement_count && !group->unmet; each++) {
        const Run *tipping = NULL;
        if (!meets(study, group, each, &tipping))
            group->unmet = each;
        if (tipping)
            group->overruled = (Overruled){tipping, each};
    }
}

static double failure_rate(const Group *group)
{
    return (double)group->failures / (double)group->attempts;
}

/* Where every setting fails now and then, only those that fail much more often are ruled out. */
void eligible_decide(Study *study)
{
    double least = 1;
    study_for_each (group, study) {
        apply_requirements(study, group);
        if (!group->unmet)
            least = fmin(least, failure_rate(group));
    }
    study_for_each (group, study)
        group->unreliable = failure_rate(group) > (least ? least + 0.25 : 0);
}
