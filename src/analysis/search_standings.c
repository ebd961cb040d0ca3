#include "analysis/search_standings.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* Differences of scores. */
static const double least_margin = 0.14;
static const double margin_in_spreads = 4; /* the margin of a noisy job or a jagged curve */
/* A point has lost at this share of the margin, so that a stopped run stays lost when the leader's
 * score moves a little. */
static const double losing_share = 0.65;
static const double doubtful_gap = 0.12; /* a doubtful run is left out if its point gains this */
static const double outlier_gap = 0.4;   /* and so is any other run */
static const double ceiling_gap = 0.4;   /* see fit_model */

TriedPoint *search_find(const Search *search, const SearchPoint *point)
{
    for_each_tried (tried, search)
        if (search_point_equal(&tried->evidence.point, point))
            return tried;
    return NULL;
}

double search_score(const TriedPoint *tried)
{
    return tried->evidence.count ? tried->evidence.score : tried->bound;
}

static bool has_value(const SearchRun *run)
{
    return run->outcome == SEARCH_MEASURED || run->outcome == SEARCH_UNSUITABLE;
}

static double linear_unit(const SearchRun *runs, int count)
{
    double least = INFINITY, largest = 0;
    for (const SearchRun *run = runs; run < runs + count; run++)
        if (run->outcome != SEARCH_FAILED) {
            least = fmin(least, run->value);
            largest = fmax(largest, fabs(run->value));
        }
    return least > 0 ? 0 : largest > 0 ? largest : 1;
}

static double score_of(const Search *search, double value)
{
    double score = search->linear_unit ? value / search->linear_unit : log(value);
    return search->problem->maximise ? -score : score;
}

static bool is_doubtful(const Search *search, const SearchRun *run)
{
    return run == search->runs || run->is_disturbed;
}

static void note_run(Search *search, const SearchRun *run)
{
    TriedPoint *tried = search_find(search, &run->point);
    if (!tried) {
        tried = &search->tried[search->tried_count++];
        *tried = (TriedPoint){.evidence.point = run->point, .lowest = INFINITY, .bound = -INFINITY};
    }
    tried->is_doubtful = ++tried->runs == 1 && is_doubtful(search, run);
    tried->confirmations += run->confirming;
    tried->is_barred |= run->outcome == SEARCH_FAILED || run->outcome == SEARCH_UNSUITABLE;
    if (run->outcome == SEARCH_STOPPED)
        tried->bound = fmax(tried->bound, score_of(search, run->value));
    if (has_value(run)) {
        tried->lowest = fmin(tried->lowest, score_of(search, run->value));
        tried->seconds = run->seconds;
    }
}

/* Leaves out a run that was far slower than another of its point: it was cold, or disturbed. */
static void add_score(Search *search, const SearchRun *run)
{
    TriedPoint *tried = search_find(search, &run->point);
    SearchEvidence *evidence = &tried->evidence;
    double score = score_of(search, run->value), deviation = score - evidence->score;
    if (score - tried->lowest > (is_doubtful(search, run) ? doubtful_gap : outlier_gap))
        return;
    evidence->score += deviation / ++evidence->count;
    evidence->squares += deviation * (score - evidence->score);
}

static bool can_lead(const TriedPoint *tried)
{
    return tried->evidence.count && !tried->is_barred;
}

/* How far a point is behind matters little, and a steep slope far away would make the model expect
 * steep slopes near the leader. So scores above `ceiling` count only as bounds. */
static void fit_model(Search *search, double ceiling)
{
    SearchEvidence *all = must_calloc((size_t)search->tried_count, sizeof *all);
    int count = 0;
    for_each_tried (tried, search) {
        SearchEvidence evidence = tried->evidence;
        evidence.score = search_score(tried);
        if (evidence.score > ceiling)
            evidence = (SearchEvidence){evidence.point, .score = ceiling};
        if (isfinite(evidence.score))
            all[count++] = evidence;
    }
    search_model_fit(&search->model, search->space, all, count);
    free(all);
}

static void choose_leader(Search *search)
{
    for_each_tried (tried, search)
        if (can_lead(tried) &&
            (!search->leader || tried->evidence.score < search->leader->evidence.score))
            search->leader = tried;
    if (!search->leader)
        return;
    /* The lowest mean may be luck. The model also weighs the neighbours and the number of runs. */
    fit_model(search, search->leader->evidence.score + ceiling_gap);
    search_model_set_base(&search->model, &search->leader->evidence.point);
    /* It may not overrule a lead that noise cannot explain, as at the edge of a cliff. */
    const SearchEvidence *lowest = &search->leader->evidence;
    double least = 0, limit = lowest->score + 3 * search->model.spreads.noise / sqrt(lowest->count);
    for_each_tried (tried, search) {
        double gap = search_model_forecast(&search->model, &tried->evidence.point).gap;
        if (can_lead(tried) && gap < least && tried->evidence.score < limit) {
            least = gap;
            search->leader = tried;
        }
    }
    search_model_set_base(&search->model, &search->leader->evidence.point);
}

static void mark_losers(Search *search)
{
    double spread = hypot(search->model.spreads.noise, search->model.spreads.jagged);
    search->margin =
        fmax(fmax(least_margin, margin_in_spreads * spread), 3 * log1p(search->problem->tolerance));
    double limit = search->leader->evidence.score + losing_share * search->margin;
    for_each_tried (tried, search)
        tried->has_lost = search_score(tried) > limit;
}

void search_open(Search *search, const SearchProblem *problem, const SearchRun *runs, int run_count)
{
    *search = (Search){problem,
                       &problem->space,
                       runs,
                       run_count,
                       linear_unit(runs, run_count),
                       .tried = must_calloc((size_t)run_count + 1, sizeof(TriedPoint))};
    for (int i = 0; i < run_count; i++)
        note_run(search, &runs[i]);
    for (int i = 0; i < run_count; i++)
        if (has_value(&runs[i]))
            add_score(search, &runs[i]);
    choose_leader(search);
    if (search->leader)
        mark_losers(search);
}

void search_close(Search *search)
{
    if (search->leader)
        search_model_free(&search->model);
    free(search->tried);
    *search = (Search){0};
}

/* Whether the points differ on an ordered axis; with `at_bend`, on one where `point` is a bend. */
static bool differs_in_number(const SearchSpace *space, const SearchPoint *point,
                              const SearchPoint *other, bool at_bend)
{
    for (int a = 0; a < space->axis_count; a++) {
        const SearchAxis *axis = &space->axes[a];
        if (axis->numbers && point->at[a] != other->at[a] &&
            (!at_bend || (axis->bends && axis->bends[point->at[a]])))
            return true;
    }
    return false;
}

/* Less of something else, such as the clock rate, may meet a requirement again. So only the axes on
 * which `wall` differs from `from` may change. */
static bool is_straight_beyond(const SearchSpace *space, const SearchPoint *from,
                               const SearchPoint *wall, const SearchPoint *point)
{
    for (int a = 0; a < space->axis_count; a++)
        if (from->at[a] == wall->at[a] && point->at[a] != wall->at[a])
            return false;
    return search_space_between(space, from, wall, point);
}

bool search_is_beyond_loser(const Search *search, const SearchPoint *point, bool at_bend)
{
    const SearchPoint *leader = &search->leader->evidence.point;
    for_each_tried (tried, search) {
        const SearchPoint *loser = &tried->evidence.point;
        bool is_beyond = tried->has_lost
                             ? search_space_between(search->space, leader, loser, point)
                             : tried->is_barred && tried->evidence.count &&
                                   is_straight_beyond(search->space, leader, loser, point);
        if (is_beyond && !search_point_equal(loser, point) &&
            differs_in_number(search->space, loser, leader, at_bend))
            return true;
    }
    return false;
}

bool search_has_dropped(const Search *search, const SearchPoint *point)
{
    const TriedPoint *tried = search_find(search, point);
    if (tried)
        return tried->is_barred || tried->has_lost;
    return search->leader && search_is_beyond_loser(search, point, false);
}

double search_distance_to_nearest(const Search *search, const SearchPoint *point, bool barred)
{
    double nearest = INFINITY;
    for_each_tried (tried, search)
        if (tried->is_barred == barred)
            nearest =
                fmin(nearest, search_space_distance(search->space, point, &tried->evidence.point));
    return nearest;
}

int search_count_tried_at(const Search *search, int axis, int candidate)
{
    int count = 0;
    for_each_tried (tried, search)
        count += tried->evidence.point.at[axis] == candidate;
    return count;
}
