#include "analysis/comparable.h"

#include "analysis/evidence.h"
#include "analysis/fixed_length.h"
#include "analysis/same_work.h"
#include "analysis/siblings.h"
#include "analysis/thread_count.h"
#include "base/memory.h"

static Objection check_siblings(const Study *study)
{
    const char *doubt = siblings_doubt(study);
    return doubt ? (Objection){OBJECTION_FALSE_SIBLINGS, .text = doubt} : NO_OBJECTION;
}

/* A setting of which nothing is known may be the best. But more threads than a quota allows are of
 * no use under that quota, so those settings can be done without. */
static Objection check_lost_settings(const Study *study)
{
    const Group *fastest = study_lowest(study, QUANTITY_TIME, ANY_SMT);
    double least_s = fastest ? evidence_seconds(fastest) : NAN;
    for (const Group *lost = study->empty_groups;
         lost < study->empty_groups + study->empty_group_count; lost++) {
        const Run *run = lost->left_out;
        if (!run || lost->failures)
            continue;
        if (run->flags & FLAG_OUTSIDE_CPUS)
            return (Objection){OBJECTION_OUTSIDE_CPUS, run, .group = lost};
        if (*study_standing(study, run) == STANDING_THROTTLED &&
            (study->group_count < 2 || run->elapsed_s < 0.95 * least_s))
            return (Objection){OBJECTION_THROTTLED, run, .group = lost};
    }
    return NO_OBJECTION;
}

/* Unless the first run's own setting failed later too, the other settings may be to blame. */
static Objection check_own_failures(const Study *study)
{
    Objection found = same_work_check_failures(study);
    return found.amount ? found : NO_OBJECTION;
}

static Objection check_fixed_length(const Study *study)
{
    if (study->aim.goal_given || !fixed_length_is_evident(study))
        return NO_OBJECTION;
    return (Objection){OBJECTION_FIXED_LENGTH, .amount = fixed_length_seconds(study)};
}

/* Where something else varies too, that can still be judged. */
static Objection check_threads_alone(const Study *study)
{
    return study->varying == DIMENSION_BIT(DIMENSION_THREADS) ? thread_count_check(study)
                                                              : NO_OBJECTION;
}

Objection comparable_check(const Study *study)
{
    static const struct {
        Objection (*find)(const Study *study);
        size_t least_groups;
        bool needs_equal_work;
    } checks[] = {
        {check_lost_settings, 0, false}, {check_own_failures, 0, false},
        {check_siblings, 2, false},      {same_work_check_first_run, 1, true},
        {check_fixed_length, 2, false},  {same_work_check_settings, 2, true},
        {check_threads_alone, 2, true},
    };
    Objection found = NO_OBJECTION;
    for (size_t i = 0; i < COUNT_OF(checks) && !found.kind; i++)
        if (study->group_count >= checks[i].least_groups &&
            (evidence_expects_equal_work(study) || !checks[i].needs_equal_work))
            found = checks[i].find(study);
    return found;
}

bool comparable_server_idle(const Study *study)
{
    study_for_each (group, study)
        if (!(evidence_load(group) < 0.02 && evidence_seconds(group) > 4 * TRIVIAL_S))
            return false;
    return study->group_count && *study->first->context->client;
}
