#include "analysis/verdict.h"

#include <stdlib.h>

#include "analysis/disturbance.h"
#include "analysis/gap.h"
#include "base/memory.h"

/* For one setting against one other. Either of two equals can be the lucky one, so a wrong sole
 * winner is about twice as likely as this. Small gaps are the more often down to noise that the
 * test does not allow for, and cost the least to miss, so they are held to a stricter rate. */
static const double error_rate = 0.0085, small_gap_error_rate = 0.005, small_gap = 0.09;
/* A lead this small is not worth having, however sure it is. */
static const double negligible = 0.02;

typedef struct {
    Group *group;
    Gap gap;       /* behind the leader */
    double chance; /* of trailing by so much, if it were as good */
} Rival;

typedef struct {
    Study *study;
    Goal goal;
    Verdict *verdict;
    Noise noise;
    Rival *rivals; /* the clearest loser first */
    size_t count, beaten;
} Contest;

static double close_gap(void)
{
    return log1p(CLOSE_PCT / 100.0);
}

static Rival measure_rival(const Contest *contest, Group *group)
{
    const Group *leader = contest->verdict->leader;
    Rival rival = {group, gap_between(&contest->noise, leader, group), .chance = 1};
    rival.gap.size = fabs(rival.gap.size);
    if (!contest->noise.freedom)
        rival.chance = rival.gap.size <= close_gap();
    else if (disturbance_explains(contest->study, contest->goal, leader, group))
        group->excused[contest->goal] = rival.gap.size > close_gap();
    if (contest->noise.freedom && rival.gap.size > negligible && !group->excused[contest->goal])
        rival.chance = gap_chance(rival.gap);
    return rival;
}

static int by_chance(const void *left, const void *right)
{
    double a = ((const Rival *)left)->chance, b = ((const Rival *)right)->chance;
    return (a > b) - (a < b);
}

/* Holm's step-down keeps the best of many settings from being dropped by bad luck. Its limit is
 * tighter than that of one test only once there are several rivals. */
static void eliminate(Contest *contest)
{
    qsort(contest->rivals, contest->count, sizeof(Rival), by_chance);
    for (; contest->beaten < contest->count; contest->beaten++) {
        Rival *rival = &contest->rivals[contest->beaten];
        size_t still_in = contest->count - contest->beaten + 1;
        double rate = rival->gap.size < small_gap ? small_gap_error_rate : error_rate;
        if (rival->chance >= fmin(rate, 0.05 / (double)still_in))
            break;
        rival->group->best[contest->goal] = false;
    }
    contest->verdict->ties = contest->count - contest->beaten;
}

/* The runs of each setting after which a gap of this size would, four times in five, be shown to be
 * either real or small. */
static double runs_to_settle(Gap gap)
{
    double to_show_real = gap.size > negligible ? gap.size / 3.25 : 0;
    double to_show_small = (close_gap() - gap.size) / 2.5;
    return ceil(pow(gap.spread_of_a_run / fmax(to_show_real, to_show_small), 2)) + 1;
}

static bool is_shown_close(Gap gap)
{
    gap.size = close_gap() - gap.size;
    return gap_chance(gap) < 0.05;
}

/* Of many equal settings the leader is the luckiest, so the middle of the tie stands for them. */
static double middle_of_tie(const Contest *contest)
{
    size_t ties = contest->verdict->ties;
    double *sizes = must_calloc(ties + 1, sizeof(double));
    for (size_t i = 0; i < ties; i++)
        sizes[i + 1] = contest->rivals[contest->beaten + i].gap.size;
    values_sort(sizes, ties + 1);
    double middle = sizes[ties / 2];
    free(sizes);
    return fmin(middle, close_gap());
}

/* More runs on a machine as busy would not help. */
static bool is_swamped(const Contest *contest, const Group *group)
{
    return disturbance_is_throughout(group) &&
           !(disturbance_of(contest->study, contest->goal, group).taken < 0.25);
}

static void judge_tie(Contest *contest)
{
    Verdict *verdict = contest->verdict;
    double middle = middle_of_tie(contest), needed = 0, choice_gap = 0;
    bool swamped = is_swamped(contest, verdict->leader);
    int fewest_runs = verdict->leader->of[verdict->quantity].count;
    for (const Rival *rival = contest->rivals + contest->beaten;
         rival < contest->rivals + contest->count; rival++) {
        Gap gap = rival->gap;
        gap.size = fabs(gap.size - middle);
        swamped |= is_swamped(contest, rival->group);
        if (!is_shown_close(gap)) {
            needed = fmax(needed, runs_to_settle(gap.size > close_gap() ? rival->gap : gap));
            fewest_runs = (int)fmin(fewest_runs, rival->group->of[verdict->quantity].count);
        }
        /* One that looks much worse is not chosen, even if the runs are too few to prove it. */
        int saved = verdict->choice->setting.threads - rival->group->setting.threads;
        if (gap.size <= close_gap() && (saved > 0 || (!saved && rival->gap.size < choice_gap))) {
            verdict->choice = rival->group;
            choice_gap = rival->gap.size;
        }
    }
    verdict->outcome = needed || swamped ? OUTCOME_UNDECIDED : OUTCOME_EQUAL;
    verdict->more_runs =
        needed && !swamped ? (int)fmin(fmax(needed - fewest_runs, 1), RUNS_LIMIT) : 0;
}

void verdict_reach(Study *study, Goal goal)
{
    Quantity quantity = aim_quantity(&study->aim, goal);
    Verdict *verdict = &study->verdicts[goal];
    const Group *leader = study_best(study, goal, ANY_SMT);
    *verdict = (Verdict){quantity, .choice = leader, .leader = leader};
    if (!leader)
        return;

    Contest contest = {study, goal, verdict, noise_of(study, quantity),
                       .rivals = must_calloc(study->group_count, sizeof(Rival))};
    study_for_each (group, study) {
        group->best[goal] = study_is_candidate(study, group, goal);
        if (group->best[goal] && group != leader)
            contest.rivals[contest.count++] = measure_rival(&contest, group);
    }
    verdict->candidates = contest.count + 1;
    eliminate(&contest);
    verdict->outcome = OUTCOME_WINNER;
    if (verdict->ties)
        judge_tie(&contest);
    verdict->tested = leader->of[quantity].count > 1;
    if (!verdict->tested && (contest.count || study->empty_group_count))
        verdict->outcome = OUTCOME_UNTESTED;
    free(contest.rivals);
}
