#include "analysis/search_probes.h"

#include <math.h>
#include <stdlib.h>

bool search_probe_landmark(const Search *search, SearchPoint *point)
{
    for (int i = 0; i < search->problem->landmark_count; i++) {
        *point = search->problem->landmarks[i];
        if (!search_find(search, point))
            return true;
    }
    return false;
}

/* The bend nearest to the leader that no run has been at. One that is over two doublings away
 * could be very slow, and waits until the leader has come closer. */
static bool find_bend(const Search *search, SearchPoint *found)
{
    const SearchPoint *leader = &search->leader->evidence.point;
    const double too_far = 2.1;
    double nearest = too_far;
    for (int a = 0; a < search->space->axis_count; a++) {
        const SearchAxis *axis = &search->space->axes[a];
        SearchPoint point = *leader;
        for (point.at[a] = 0; axis->bends && point.at[a] < axis->count; point.at[a]++) {
            double distance = search_axis_distance(axis, point.at[a], leader->at[a]);
            if (axis->bends[point.at[a]] && distance < nearest &&
                !search_count_tried_at(search, a, point.at[a]) &&
                search_space_allows(search->space, &point) &&
                !search_is_beyond_loser(search, &point, true)) {
                nearest = distance;
                *found = point;
            }
        }
    }
    return nearest < too_far;
}

/* The nearest point that was tried, going from `from` along an axis; `direction` is 1 or -1. */
static const TriedPoint *next_tried(const Search *search, SearchPoint from, int axis, int direction)
{
    const TriedPoint *found = NULL;
    while (!found && (from.at[axis] += direction) >= 0 &&
           from.at[axis] < search->space->axes[axis].count)
        found = search_find(search, &from);
    return found;
}

/* The valid point nearest to the middle of the gap between two points on an axis. */
static bool find_middle(const Search *search, const SearchPoint *a, const SearchPoint *b, int axis,
                        SearchPoint *middle)
{
    int gap = abs(a->at[axis] - b->at[axis]), direction = a->at[axis] < b->at[axis] ? 1 : -1;
    *middle = *a;
    for (int steps = gap / 2; steps > 0; steps--) {
        middle->at[axis] = a->at[axis] + direction * steps;
        if (search_space_allows(search->space, middle))
            return true;
    }
    return false;
}

/* The model expects smooth curves. But one that still falls at the leader, and has dropped out at
 * the next point tried, may go on falling up to a cliff between them. */
static bool find_cliff_edge(const Search *search, int axis, int direction, SearchPoint *point)
{
    const SearchEvidence *leader = &search->leader->evidence;
    const SearchAxis *line = &search->space->axes[axis];
    const TriedPoint *wall = next_tried(search, leader->point, axis, direction);
    if (!wall || !(wall->has_lost || wall->is_barred))
        return false;
    int at = leader->point.at[axis];
    double room = search_axis_distance(line, at, wall->evidence.point.at[axis] - direction);
    /* The slope is taken from the nearest point that is clearly behind, and is not too far off. */
    const TriedPoint *behind = search->leader;
    for (int i = 0;
         i < 3 && (behind = next_tried(search, behind->evidence.point, axis, -direction)); i++) {
        double fall = search_score(behind) - leader->score;
        double slope = fall / search_axis_distance(line, at, behind->evidence.point.at[axis]);
        if (fall > 2.5 * search->model.spreads.noise &&
            slope * room > log1p(search->problem->tolerance))
            return find_middle(search, &leader->point, &wall->evidence.point, axis, point);
    }
    return false;
}

/* Real curves have steps and dips. One may hide in a wide gap between a point that is in the race
 * and one that is only moderately behind. */
static bool find_wide_gap(const Search *search, int axis, int direction, SearchPoint *point)
{
    const SearchAxis *line = &search->space->axes[axis];
    const TriedPoint *near = search->leader, *far;
    for (; !near->has_lost && !near->is_barred &&
           (far = next_tried(search, near->evidence.point, axis, direction));
         near = far) {
        int from = near->evidence.point.at[axis], to = far->evidence.point.at[axis];
        double lag = search_score(far) - search->leader->evidence.score;
        if (far->evidence.count && lag > 0.05 && lag < search->margin && abs(to - from) >= 5 &&
            search_axis_distance(line, from, to) > 0.15)
            return find_middle(search, &near->evidence.point, &far->evidence.point, axis, point);
    }
    return false;
}

/* The model blends the axes, so a run that lost for its threads can put it off the block size that
 * the run had. Hence a side of the leader on which nothing was tried, with all else the same, gets
 * a run if the curve falls towards it, or if there is no slope to go by. */
static bool find_unseen_side(const Search *search, int axis, int direction, SearchPoint *point)
{
    const SearchAxis *line = &search->space->axes[axis];
    const SearchPoint *leader = &search->leader->evidence.point;
    const TriedPoint *behind = next_tried(search, *leader, axis, -direction);
    if (next_tried(search, *leader, axis, direction))
        return false;
    bool has_slope = behind && isfinite(search_score(behind));
    if (has_slope &&
        search_score(behind) - search->leader->evidence.score < log1p(search->problem->tolerance))
        return false;
    if (!behind && !line->is_unfamiliar)
        return false;
    double reach = behind ? 1 : 0.5; /* in doublings */
    if (has_slope)
        reach = fmin(reach,
                     search_axis_distance(line, leader->at[axis], behind->evidence.point.at[axis]));
    bool found = false;
    for (SearchPoint next = *leader;
         (next.at[axis] += direction) >= 0 && next.at[axis] < line->count;) {
        if (found && search_axis_distance(line, leader->at[axis], next.at[axis]) > reach)
            break;
        if (search_space_allows(search->space, &next)) {
            *point = next;
            found = true;
        }
    }
    return found;
}

static bool find_hidden_dip(const Search *search, SearchPoint *point)
{
    for (int a = 0; a < search->space->axis_count; a++)
        for (int direction = -1; search->space->axes[a].numbers && direction <= 1; direction += 2)
            if (find_cliff_edge(search, a, direction, point) ||
                find_wide_gap(search, a, direction, point) ||
                find_unseen_side(search, a, direction, point))
                return true;
    return false;
}

/* One word says nothing about another, so each is tried. */
static bool find_untried_word(const Search *search, SearchPoint *point)
{
    for (int a = 0; a < search->space->axis_count; a++) {
        const SearchAxis *axis = &search->space->axes[a];
        *point = search->leader->evidence.point;
        for (point->at[a] = 0; !axis->numbers && point->at[a] < axis->count; point->at[a]++)
            if (!search_count_tried_at(search, a, point->at[a]) &&
                search_space_allows(search->space, point))
                return true;
    }
    return false;
}

/* A param may matter only with many threads, so its middle value is tried in the first setting. */
static bool find_param_middle(const Search *search, SearchPoint *point)
{
    for (int a = 0; a < search->space->axis_count; a++) {
        const SearchAxis *axis = &search->space->axes[a];
        *point = search->tried->evidence.point;
        point->at[a] = (axis->count - 1) / 2;
        if (axis->is_unfamiliar && axis->numbers && !search_find(search, point) &&
            search_space_allows(search->space, point))
            return true;
    }
    return false;
}

static bool is_only_run_of_a_word(const Search *search, const TriedPoint *tried)
{
    for (int a = 0; a < search->space->axis_count; a++)
        if (!search->space->axes[a].numbers &&
            search_count_tried_at(search, a, tried->evidence.point.at[a]) == 1)
            return true;
    return false;
}

/* A word that lost may only need fewer threads, so it gets a second run at the next bend down. */
static bool find_second_chance(const Search *search, SearchPoint *point)
{
    int axis = search->problem->thrift_axis;
    const bool *bends = axis < 0 ? NULL : search->space->axes[axis].bends;
    for_each_tried (tried, search) {
        if (!bends || !tried->has_lost || !is_only_run_of_a_word(search, tried))
            continue;
        for (*point = tried->evidence.point; point->at[axis]-- > 0;)
            if (bends[point->at[axis]] && search_space_allows(search->space, point))
                return true;
    }
    return false;
}

/* No point loses on one run that may have been cold, or was disturbed. A disturbed one waits until
 * the machine is quiet. */
static bool find_doubtful(const Search *search, SearchPoint *point)
{
    bool is_quiet = !search->runs[search->run_count - 1].is_disturbed;
    for_each_tried (tried, search) {
        *point = tried->evidence.point;
        if (tried->is_doubtful && !tried->is_barred && tried != search->leader &&
            (is_quiet || tried == search->tried))
            return true;
    }
    return false;
}

/* The model may take a point's lead for luck. If that lead matters, more runs settle it. */
static bool find_overruled(const Search *search, SearchPoint *point)
{
    double limit = search->leader->evidence.score - log1p(search->problem->tolerance);
    for_each_tried (tried, search) {
        *point = tried->evidence.point;
        if (tried->evidence.count && !tried->is_barred && tried->evidence.score < limit &&
            tried->runs < 3)
            return true;
    }
    return false;
}

/* A baseline that is known to be far behind is worth a run only if that run can be cut short. */
bool search_probe_baseline(const Search *search, SearchPoint *point)
{
    if (!search->problem->baseline)
        return false;
    *point = *search->problem->baseline;
    return !search_find(search, point) &&
           (search->problem->stops_early || !search_is_beyond_loser(search, point, false));
}

static double chance_of_being_as_good(const Search *search, const SearchPoint *point)
{
    return search_chance_below(search_model_forecast(&search->model, point),
                               log1p(search->problem->tolerance));
}

/* Of the points on one side of the leader on the thrift axis, the furthest that was measured to be
 * as good. */
static const TriedPoint *furthest_as_good(const Search *search, int direction)
{
    double limit = search->leader->evidence.score + log1p(search->problem->tolerance);
    const TriedPoint *furthest = search->leader;
    for (const TriedPoint *tried = furthest; tried;
         tried = next_tried(search, tried->evidence.point, search->problem->thrift_axis, direction))
        if (tried->evidence.count && !tried->is_barred && tried->evidence.score < limit)
            furthest = tried;
    return furthest;
}

/* A lower point that may be as good too, at most half way to the next one that was tried. */
bool search_probe_thriftier(const Search *search, SearchPoint *point)
{
    int axis = search->problem->thrift_axis;
    if (axis < 0)
        return false;
    const TriedPoint *lowest = furthest_as_good(search, -1);
    const TriedPoint *worse = next_tried(search, lowest->evidence.point, axis, -1);
    int end = lowest->evidence.point.at[axis], start = worse ? worse->evidence.point.at[axis] : -1;
    int highest = furthest_as_good(search, 1)->evidence.point.at[axis];
    /* Where several counts are as good and the slope is gentle, noise hides where the tolerance
     * ends, however close the runs are. */
    if (highest - end >= 4 && worse && worse->evidence.count && !worse->is_barred &&
        search_axis_distance(&search->space->axes[axis], start, end) < 0.6 &&
        worse->evidence.score - lowest->evidence.score < 3 * search->model.spreads.noise)
        return false;
    /* A plateau often starts at a corner, which the model rounds off. So there it is not asked. */
    bool is_plateau =
        highest > end + 1 && search_axis_distance(&search->space->axes[axis], end, highest) > 0.4;
    *point = lowest->evidence.point;
    for (point->at[axis] = (start + end + 1) / 2; point->at[axis] < end; point->at[axis]++)
        if (search_space_allows(search->space, point) && !search_has_dropped(search, point) &&
            (is_plateau || chance_of_being_as_good(search, point) > 0.35))
            return true;
    *point = lowest->evidence.point;
    return lowest != search->leader && lowest->runs < 2 &&
           chance_of_being_as_good(search, point) < 0.6;
}

/* With nothing that ran well yet: a point far from all that did not, though not at the far end,
 * where runs tend to be slowest. It looks along the axes, from each point that was tried. */
bool search_probe_unexplored(const Search *search, SearchPoint *found)
{
    double best = 0;
    for_each_tried (tried, search)
        for (int a = 0; a < search->space->axis_count; a++) {
            SearchPoint point = tried->evidence.point;
            for (point.at[a] = 0; point.at[a] < search->space->axes[a].count; point.at[a]++) {
                double distance = search_distance_to_nearest(search, &point, true);
                double merit = distance > 1 ? 1 / sqrt(sqrt(distance)) : distance;
                if (merit > best && search_space_allows(search->space, &point) &&
                    !search_find(search, &point)) {
                    best = merit;
                    *found = point;
                }
            }
        }
    return best > 0;
}

bool search_probe_first(const Search *search, SearchPoint *point)
{
    return search_probe_landmark(search, point) || find_doubtful(search, point) ||
           find_untried_word(search, point) || find_param_middle(search, point) ||
           find_bend(search, point);
}

bool search_probe_last(const Search *search, SearchPoint *point)
{
    return find_overruled(search, point) || find_hidden_dip(search, point) ||
           find_second_chance(search, point);
}
