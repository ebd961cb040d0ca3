#include "analysis/verdict.h"

#include <stdlib.h>

#include "base/memory.h"

static const double error_rate = 0.05;

typedef struct {
    Group *group;
    double chance; /* of trailing the choice by so much, if it were as good */
} Rival;

/* The squared relative spread of one run, pooled over the groups that were repeated. */
static Estimate pooled_spread(const Study *study, Quantity quantity)
{
    Estimate pooled = {.mean = 1};
    for (size_t i = 0; i < study->group_count; i++) {
        const Summary *summary = &study->groups[i].of[quantity];
        if (summary->count > 1) {
            pooled.variance += (summary->count - 1) * pow(summary->sd / summary->mean, 2);
            pooled.freedom += summary->count - 1;
        }
    }
    pooled.variance /= fmax(pooled.freedom, 1);
    return pooled;
}

/* A single run has no spread of its own, so it borrows the others'. */
static Estimate estimate(const Summary *summary, Estimate pooled)
{
    if (summary->count == 1)
        return (Estimate){summary->mean, pooled.variance * pow(summary->mean, 2), pooled.freedom};
    return (Estimate){summary->mean, pow(summary->sd, 2) / summary->count, summary->count - 1};
}

static double chance_of_gap(const Summary *choice, const Summary *rival, Estimate pooled)
{
    const Summary *lower = choice->mean < rival->mean ? choice : rival;
    rival = lower == choice ? rival : choice;
    choice = lower;
    if (!pooled.freedom)
        return rival->mean > choice->mean * (1 + UNTESTED_TIE_PCT / 100.0) ? 0 : 1;
    /* With a repeat or two in all, the test cannot tell even a fivefold gap from chance. */
    double gap = rival->mean / choice->mean - 1;
    if (gap > 0.5 && gap > 5 * sqrt(pooled.variance))
        return 0;
    Estimate low = estimate(choice, pooled), high = estimate(rival, pooled);
    if (choice->count == 1 && rival->count == 1) /* one estimate of spread must not count twice */
        low.freedom = high.freedom = pooled.freedom / 2;
    double chance = welch_test(low, high);
    return isnan(chance) ? 1 : chance;
}

static int by_chance(const void *left, const void *right)
{
    double a = ((const Rival *)left)->chance, b = ((const Rival *)right)->chance;
    return (a > b) - (a < b);
}

void verdict_reach(Study *study, Goal goal)
{
    Quantity quantity = aim_quantity(&study->aim, goal);
    Estimate pooled = pooled_spread(study, quantity);
    Verdict *verdict = &study->verdicts[goal];
    *verdict = (Verdict){quantity, study_best(study, goal, ANY_SMT), .tested = pooled.freedom > 0};
    if (!verdict->choice)
        return;

    Rival *rivals = must_calloc(study->group_count, sizeof *rivals);
    size_t count = 0;
    study_for_each (group, study) {
        const Summary *summary = &group->of[quantity];
        group->best[goal] = study_is_candidate(study, group, goal);
        if (group->best[goal] && group != verdict->choice)
            rivals[count++] =
                (Rival){group, chance_of_gap(&verdict->choice->of[quantity], summary, pooled)};
    }
    verdict->candidates = count + 1;

    /* Holm's step-down. The choice counts among the contenders, since the data picked it. */
    qsort(rivals, count, sizeof *rivals, by_chance);
    size_t beaten = 0;
    while (beaten < count &&
           rivals[beaten].chance < error_rate / (double)(verdict->candidates - beaten))
        rivals[beaten++].group->best[goal] = false;
    verdict->ties = count - beaten;
    free(rivals);
}
