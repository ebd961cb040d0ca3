#include "analysis/search_challenge.h"

#include <math.h>
#include <stdlib.h>

static const double decisive_share = 0.75; /* of the tolerance: a smaller lead does not matter */
static const double tried_point_weight = 1 / 3.0; /* one that has run rarely wins by much */

enum { PLANE_POINTS_MAX = 4096 };

/* Falls from 1 to 0 on the way from a point that ran well to one that did not. */
static double chance_of_running_well(const Search *search, const SearchPoint *point)
{
    double to_barred = search_distance_to_nearest(search, point, true);
    if (isinf(to_barred))
        return 1;
    return pow(to_barred / (to_barred + search_distance_to_nearest(search, point, false)), 2);
}

/* A leap could land on a very slow run, so a step spans at most a doubling and a third of an axis.
 */
static bool is_one_step(const SearchAxis *axis, int from, int to)
{
    double longest = fmin(1, 0.34 * search_axis_distance(axis, 0, axis->count - 1));
    if (!axis->numbers)
        return from == to;
    return abs(from - to) <= 1 || search_axis_distance(axis, from, to) <= longest;
}

static bool is_within_reach(const Search *search, const SearchPoint *point)
{
    for (int a = 0; a < search->space->axis_count; a++) {
        bool near =
            !search->space->axes[a].numbers && !search_count_tried_at(search, a, point->at[a]);
        for_each_tried (tried, search)
            near = near ||
                   (!tried->has_lost && is_one_step(&search->space->axes[a],
                                                    tried->evidence.point.at[a], point->at[a]));
        if (!near)
            return false;
    }
    return true;
}

/* The time of a run at this point, with that of changing to it, in runs of the leader. */
static double relative_cost(const Search *search, const SearchPoint *point)
{
    double change_s = 0;
    for (int a = 0; a < search->space->axis_count; a++)
        if (point->at[a] != search->runs[search->run_count - 1].point.at[a])
            change_s += search->space->axes[a].change_s;
    return 1 + change_s / fmax(search->leader->seconds, 1e-3);
}

/* Candidates that lie very close together count for less, since they are much the same. */
static double distinctness(const SearchSpace *space, const SearchPoint *point)
{
    double weight = 1;
    for (int a = 0; a < space->axis_count; a++)
        if (point->at[a])
            weight *= fmin(
                1, search_axis_distance(&space->axes[a], point->at[a] - 1, point->at[a]) / 0.035);
    return weight;
}

static void weigh_challenger(const Search *search, const SearchPoint *point, Challenge *best)
{
    const TriedPoint *tried = search_find(search, point);
    if (tried ? tried == search->leader || tried->is_barred || tried->has_lost
              : !search_space_allows(search->space, point) ||
                    search_is_beyond_loser(search, point, false) || !is_within_reach(search, point))
        return;
    SearchForecast forecast = search_model_forecast(&search->model, point);
    double lead = -decisive_share * log1p(search->problem->tolerance);
    double risk =
        search_chance_below(forecast, lead) * (tried ? 1 : chance_of_running_well(search, point));
    /* Of two equal chances, the vaguer one has more to teach. */
    double worth = risk * sqrt(forecast.sd) / relative_cost(search, point);
    best->total_risk += risk * (tried ? tried_point_weight : distinctness(search->space, point));
    if (worth > best->worth) {
        best->worth = worth;
        best->point = forecast.base_is_vague ? search->leader->evidence.point : *point;
    }
}

/* The points that differ from the leader on axis a and, unless it is the same axis, on b. */
static void weigh_plane(const Search *search, int a, int b, Challenge *best)
{
    const SearchPoint *leader = &search->leader->evidence.point;
    int a_count = search->space->axes[a].count, b_count = a == b ? 1 : search->space->axes[b].count;
    if (a != b && (long)a_count * b_count > PLANE_POINTS_MAX)
        return;
    for (int i = 0; i < a_count * b_count; i++) {
        SearchPoint point = *leader;
        point.at[b] = i / a_count;
        point.at[a] = i % a_count;
        if (point.at[a] != leader->at[a] && point.at[b] != leader->at[b] &&
            !search_find(search, &point))
            weigh_challenger(search, &point, best);
    }
}

Challenge search_challenge(const Search *search)
{
    Challenge best = {0};
    for_each_tried (tried, search)
        weigh_challenger(search, &tried->evidence.point, &best);
    for (int a = 0; a < search->space->axis_count; a++)
        for (int b = a; b < search->space->axis_count; b++)
            weigh_plane(search, a, b, &best);
    return best;
}
