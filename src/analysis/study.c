#include "analysis/study.h"

#include <stdlib.h>

static int find_setting(const void *setting, const void *group)
{
    return setting_compare(setting, &((const Group *)group)->setting);
}

const Group *study_group(const Study *study, const Setting *setting)
{
    return bsearch(setting, study->groups, study->group_count, sizeof(Group), find_setting);
}

static bool at_level(const Group *group, int smt)
{
    return smt == ANY_SMT || group->setting.smt == smt;
}

const Group *study_lowest(const Study *study, Quantity quantity, int smt)
{
    const Group *lowest = NULL;
    study_for_each (group, study)
        if (group->of[quantity].count && at_level(group, smt) &&
            (!lowest || group->of[quantity].mean < lowest->of[quantity].mean))
            lowest = group;
    return lowest;
}

bool study_is_candidate(const Study *study, const Group *group, Goal goal)
{
    return !study->withheld && aim_includes(&study->aim, goal) && !group->unmet &&
           group->of[aim_quantity(&study->aim, goal)].count;
}

const Group *study_best(const Study *study, Goal goal, int smt)
{
    const Group *best = NULL;
    Quantity quantity = aim_quantity(&study->aim, goal);
    study_for_each (group, study)
        if (study_is_candidate(study, group, goal) && at_level(group, smt) &&
            (!best || goal_prefers(goal, group->of[quantity].mean, best->of[quantity].mean)))
            best = group;
    return best;
}

/* Where the job's own figure is the goal, its runs are often of fixed length, and so the verdicts
 * on time and energy would mislead. */
int study_goals_shown(const Study *study, Goal shown[GOALS])
{
    int count = 0;
    shown[count++] = study->aim.goal;
    if (study->tuning.note) /* its settings were chosen for that goal alone */
        return count;
    for (Goal goal = 0; goal < GOALS && goals[study->aim.goal].quantity != NAMED_BY_USER; goal++)
        if (goal != study->aim.goal && aim_includes(&study->aim, goal))
            shown[count++] = goal;
    return count;
}

Quantity study_main_quantity(const Study *study)
{
    return goals[study->aim.goal].quantity == NAMED_BY_USER ? study->aim.named : QUANTITY_TIME;
}
