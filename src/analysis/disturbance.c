#include "analysis/disturbance.h"

/* The shares are of all the machine's hardware threads, so this is the most that it can have lost.
 * But a job that mostly sleeps is held up only while it wants a CPU. */
static double share_taken(const Run *run)
{
    const RunFigures figures = run_figures(run);
    const double *of = figures.total.of;
    if (run->flags & (FLAG_FREQUENCY_FELL | FLAG_CPUS_CHANGED))
        return NAN;
    double taken = (of[METRIC_OTHER_PCT] + fmax(of[METRIC_STEAL_PCT], 0)) / of[METRIC_JOB_PCT];
    double cpu_s = run_cpu_s(run);
    double awake_s = cpu_s + (isnan(figures.waiting_s) ? 2 * cpu_s : figures.waiting_s);
    return awake_s < run->elapsed_s ? fmin(taken, awake_s / (run->elapsed_s - awake_s)) : taken;
}

Disturbance disturbance_of(const Study *study, Goal goal, const Group *group)
{
    Quantity quantity = aim_quantity(&study->aim, goal);
    Summary clean = {0}, disturbed = {0}, taken = {0};
    Disturbance result = {0};
    for (size_t i = 0; i < group->run_count; i++) {
        const Run *run = group->runs[i];
        bool is_disturbed = run->flags & DISTURBING_FLAGS;
        summary_add(is_disturbed ? &disturbed : &clean, study_value(study, run, quantity));
        summary_add(&taken, is_disturbed ? share_taken(run) : NAN);
        result.count += is_disturbed;
    }
    result.clean_mean = clean.count ? clean.mean : NAN;
    result.taken = taken.count ? taken.mean : NAN;
    result.cost = (disturbed.mean - result.clean_mean) / fabs(result.clean_mean);
    if (goals[goal].maximise)
        result.cost = -result.cost;
    if (!disturbed.count)
        result.cost = 0;
    return result;
}

bool disturbance_is_throughout(const Group *group)
{
    for (size_t i = 0; i < group->run_count; i++)
        if (!(group->runs[i]->flags & DISTURBING_FLAGS))
            return false;
    return true;
}

/* How many times worse than without the disturbance a group may be, at most. Where no figure says,
 * it is taken to have had half of each CPU. */
static double most_harm(const Study *study, Goal goal, const Group *group)
{
    if (!(group->flags & DISTURBING_FLAGS))
        return 1;
    Disturbance found = disturbance_of(study, goal, group);
    double mean = group->of[aim_quantity(&study->aim, goal)].mean;
    if (isnan(found.clean_mean))
        return isnan(found.taken) ? 2 : 1 + found.taken;
    return fmax(1, goals[goal].maximise ? found.clean_mean / mean : mean / found.clean_mean);
}

static double times_worse(const Study *study, Goal goal, const Group *leader, const Group *rival)
{
    Quantity quantity = aim_quantity(&study->aim, goal);
    return exp(fabs(log(rival->of[quantity].mean / leader->of[quantity].mean)));
}

bool disturbance_could_hide(const Study *study, Goal goal, const Group *leader, const Group *rival)
{
    return rival->flags & DISTURBING_FLAGS &&
           most_harm(study, goal, rival) >= times_worse(study, goal, leader, rival);
}

/* Other work that is always there still costs more threads more, since they need the CPUs. */
bool disturbance_explains(const Study *study, Goal goal, const Group *leader, const Group *rival)
{
    if (!(rival->flags & DISTURBING_FLAGS))
        return false;
    double harm = most_harm(study, goal, rival);
    if (rival->setting.threads <= leader->setting.threads || !(rival->flags & FLAG_SHARED_CORES) ||
        !disturbance_is_throughout(rival))
        harm /= most_harm(study, goal, leader);
    else
        harm = fmin(harm, (double)rival->setting.threads / fmax(leader->setting.threads, 1));
    return 1.02 * harm >= times_worse(study, goal, leader, rival);
}
