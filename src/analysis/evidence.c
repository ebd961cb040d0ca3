#include "analysis/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

double evidence_seconds(const Group *group)
{
    return group->of[QUANTITY_TIME].mean;
}

double evidence_load(const Group *group)
{
    return group->cpu_s / evidence_seconds(group);
}

bool evidence_expects_equal_work(const Study *study)
{
    return study_main_quantity(study) == QUANTITY_TIME && !*study->first->context->client;
}

bool evidence_times_differ(const Study *study, const Group *a, const Group *b, const Noise *noise)
{
    Gap gap = gap_between(noise, a, b);
    gap.size = fabs(gap.size);
    if (fabs(evidence_seconds(a) - evidence_seconds(b)) < 0.01 &&
        study->first->context->format_version)
        return false; /* the start of a process varies by as much */
    return gap.size > log(1.6) || (gap.size > log(1.1) && gap_chance(gap) < 0.01);
}

bool evidence_any_times_differ(const Study *study)
{
    Noise noise = noise_of(study, QUANTITY_TIME);
    const Group *fastest = study_lowest(study, QUANTITY_TIME, ANY_SMT);
    study_for_each (group, study)
        if (evidence_times_differ(study, fastest, group, &noise))
            return true;
    return false;
}

static int by_params_then_threads(const void *left, const void *right)
{
    const Setting *a = &(*(const Group *const *)left)->setting;
    const Setting *b = &(*(const Group *const *)right)->setting;
    int order = memcmp(a->params, b->params, sizeof a->params);
    return order                      ? order
           : a->threads != b->threads ? a->threads - b->threads
                                      : setting_compare(a, b);
}

Objection evidence_check_families(const Study *study, FamilyCheck *check, bool unanimous)
{
    const Group **order = must_calloc(study->group_count, sizeof(Group *));
    for (size_t i = 0; i < study->group_count; i++)
        order[i] = &study->groups[i];
    qsort(order, study->group_count, sizeof(Group *), by_params_then_threads);
    Objection found = NO_OBJECTION;
    for (size_t first = 0, end = 0; first < study->group_count; first = end) {
        while (end < study->group_count &&
               !(setting_differences(&order[first]->setting, &order[end]->setting) & EVERY_PARAM))
            end++;
        found = check(study, order + first, end - first);
        if (unanimous == (found.kind == OBJECTION_NONE))
            break;
    }
    free(order);
    return found;
}
