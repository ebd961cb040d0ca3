#include "analysis/search.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/search_challenge.h"
#include "analysis/search_probes.h"
#include "base/memory.h"

static const double accepted_risk = 0.3; /* see Challenge */
/* The baseline, and a point that has finished before, are stopped only at twice the leader's value,
 * because their figures are wanted even if they lose. */
static const double long_margin = M_LN2;

enum { FAILURES_MAX = 8 }; /* with no success at all, the job itself is broken */

int search_run_limit(const SearchProblem *problem)
{
    double limit = 40 + problem->landmark_count, points = 1;
    for (int a = 0; a < problem->space.axis_count; a++) {
        const SearchAxis *axis = &problem->space.axes[a];
        limit += axis->numbers && axis->count > 20 ? 40 : 2 * (axis->count - 1);
        points *= axis->count;
    }
    return (int)fmin(limit, 8 * points + 2 * SEARCH_CONFIRMING_RUNS);
}

static int usual_runs(const SearchProblem *problem)
{
    int runs = problem->landmark_count + SEARCH_CONFIRMING_RUNS;
    for (int a = 0; a < problem->space.axis_count; a++) {
        const SearchAxis *axis = &problem->space.axes[a];
        runs += axis->numbers && axis->count > 8 ? 8 : axis->count - 1;
    }
    return runs;
}

/* A run of the leader was chosen before its result is known, so it is a fresh run too. */
static SearchPhase phase_of_challenge(const Search *search, const SearchPoint *point)
{
    const TriedPoint *tried = search_find(search, point);
    if (tried == search->leader && tried->confirmations < SEARCH_CONFIRMING_RUNS)
        return SEARCH_CONFIRM;
    return tried ? SEARCH_REPEAT : SEARCH_EXPLORE;
}

/* Among noisy runs the risk hardly falls, so more of it is accepted as the runs mount up. */
static bool is_worth_a_run(const Search *search, const Challenge *challenge)
{
    double used = (double)search->run_count / search_run_limit(search->problem);
    return challenge->total_risk > accepted_risk * (1 + pow(used / 0.4, 4));
}

static SearchPhase choose_run(const Search *search, const Challenge *challenge, SearchPoint *point)
{
    int spare = search_run_limit(search->problem) - search->run_count;
    /* Room is kept to confirm a second winner, should the first one's fresh runs disappoint. */
    if (spare > 2 * SEARCH_CONFIRMING_RUNS) {
        if (search_probe_first(search, point))
            return search_find(search, point) ? SEARCH_REPEAT : SEARCH_EXPLORE;
        *point = challenge->point;
        if (is_worth_a_run(search, challenge))
            return phase_of_challenge(search, point);
        if (search_probe_last(search, point))
            return search_find(search, point) ? SEARCH_REPEAT : SEARCH_EXPLORE;
        if (search_probe_thriftier(search, point))
            return SEARCH_TRIM;
    }
    if (spare > SEARCH_CONFIRMING_RUNS && search_probe_baseline(search, point))
        return SEARCH_EXPLORE;
    *point = search->leader->evidence.point;
    const SearchRun *last = &search->runs[search->run_count - 1];
    while (last > search->runs && !last->confirming)
        last--;
    /* A recording names its winner by the last confirming run. */
    bool is_confirmed = search->leader->confirmations >= SEARCH_CONFIRMING_RUNS &&
                        search_point_equal(&last->point, point);
    return is_confirmed || spare <= 0 ? SEARCH_DONE : SEARCH_CONFIRM;
}

static double stopping_value(const Search *search, const SearchStep *step)
{
    const SearchProblem *problem = search->problem;
    const TriedPoint *tried = search_find(search, &step->point);
    if (!problem->stops_early || search->linear_unit || tried == search->leader)
        return INFINITY;
    bool is_wanted = (tried && tried->evidence.count) ||
                     (problem->baseline && search_point_equal(problem->baseline, &step->point));
    return exp(search->leader->evidence.score + fmax(search->margin, is_wanted ? long_margin : 0));
}

static SearchStep step_from_leader(const Search *search)
{
    const TriedPoint *leader = search->leader;
    Challenge challenge = search_challenge(search);
    SearchStep step = {
        .has_leader = true, .leader = leader->evidence.point, .leader_s = leader->seconds};
    step.phase = choose_run(search, &challenge, &step.point);
    step.stop_at = stopping_value(search, &step);
    step.is_unsure = step.phase == SEARCH_DONE && challenge.total_risk > 3 * accepted_risk;
    double left = fmax(SEARCH_CONFIRMING_RUNS - leader->confirmations, 0);
    if (step.phase < SEARCH_CONFIRM || is_worth_a_run(search, &challenge))
        left += 1 + 3 * sqrt(challenge.total_risk);
    if (step.phase == SEARCH_EXPLORE) /* the risk counts only the points that are within reach */
        left = fmax(left, 0.75 * usual_runs(search->problem) - search->run_count);
    step.runs_left = (int)fmin(left, search_run_limit(search->problem) - search->run_count);
    return step;
}

/* While no point meets the requirements, the search is for the one that comes nearest. False if no
 * run says how near it came. */
static bool approach_requirements(const Search *search, SearchStep *step)
{
    SearchProblem problem = *search->problem;
    problem.baseline = NULL;
    problem.thrift_axis = -1;
    problem.maximise = problem.stops_early = false;
    SearchRun *runs = must_calloc((size_t)search->run_count + 1, sizeof *runs);
    for (int i = 0; i < search->run_count; i++) {
        runs[i] = search->runs[i];
        runs[i].outcome = runs[i].shortfall > 0 ? SEARCH_MEASURED : SEARCH_FAILED;
        runs[i].value = runs[i].shortfall;
        for (int earlier = 0; earlier < i; earlier++)
            runs[i].confirming |= search_point_equal(&runs[earlier].point, &runs[i].point);
    }
    Search nearest;
    search_open(&nearest, &problem, runs, search->run_count);
    bool is_known = nearest.leader;
    if (is_known) {
        *step = step_from_leader(&nearest);
        step->phase = step->phase == SEARCH_CONFIRM ? SEARCH_REPEAT : step->phase;
        step->has_leader = false;
    }
    search_close(&nearest);
    free(runs);
    return is_known;
}

SearchStep search_next(const Search *search)
{
    if (search->leader)
        return step_from_leader(search);
    SearchStep step = {SEARCH_EXPLORE, .stop_at = INFINITY, .leader_s = NAN,
                       .runs_left = usual_runs(search->problem)};
    if (!approach_requirements(search, &step) && !search_probe_landmark(search, &step.point) &&
        (search->run_count >= FAILURES_MAX || !search_probe_unexplored(search, &step.point)))
        step.phase = SEARCH_DONE;
    return step;
}
