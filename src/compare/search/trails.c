#include "compare/search/trails.h"

#include <stdlib.h>

#include "base/memory.h"
#include "compare/search/tandem.h"

/* Walks with fewer points than SHORT_WALK neither follow a trail nor leave one. */
enum { SHORT_WALK = 12, POINT_LIMIT = 1 << 18 };

static uint64_t position_of(TrailPoint point, bool in_x)
{
    return in_x ? point.i : point.j;
}

/* The last point of a trail at or before a position; or else its first. */
static const TrailPoint *last_up_to(const Trail *trail, bool in_x, uint64_t position)
{
    const TrailPoint *point = trail->points;
    for (size_t count = trail->count; count > 1; count -= count / 2)
        point += position_of(point[count / 2], in_x) <= position ? count / 2 : 0;
    return point;
}

/* Moves a point along a trail that passes the same place in x, or in y. */
static bool follow(const MatchSearch *search, TrailWalk *walk, Trail *trail, bool in_x,
                   TrailPoint *point)
{
    uint64_t position = position_of(*point, in_x);
    const TrailPoint *from = last_up_to(trail, in_x, position);
    const TrailPoint *last = trail->points + trail->count - 1;
    if (position_of(*from, in_x) != position)
        return false;
    uint64_t same = tandem_common_within(search, !in_x, position_of(*from, !in_x),
                                         position_of(*point, !in_x), last->i - from->i + 1);
    const TrailPoint *to = last_up_to(trail, in_x, position + same - 1);
    if (to <= from)
        return false;
    uint64_t distance = to->i - from->i;
    *point = (TrailPoint){point->i + distance, point->j + distance,
                          point->substitutions + to->substitutions - from->substitutions};
    walk->followed_to_end = to == last ? trail : NULL;
    return true;
}

static bool follow_any(const MatchSearch *search, TrailWalk *walk, TrailPoint *point)
{
    for (Trail *trail = walk->trails->trails; trail < walk->trails->trails + TRAIL_COUNT; trail++)
        if (trail->count &&
            (follow(search, walk, trail, true, point) || follow(search, walk, trail, false, point)))
            return true;
    return false;
}

static void add_point(Trail *trail, TrailPoint point)
{
    if (trail->count == POINT_LIMIT)
        return;
    if (trail->count == trail->room) {
        trail->room = larger(64, 2 * trail->room);
        trail->points = must_realloc(trail->points, trail->room, sizeof point);
    }
    trail->points[trail->count++] = point;
}

TrailPoint trails_pass(const MatchSearch *search, TrailWalk *walk, TrailPoint point)
{
    if (++walk->points < SHORT_WALK)
        return point;
    if (!walk->own) {
        if (follow_any(search, walk, &point)) {
            walk->points = 0;
            return point;
        }
        /* That trail ends too early. Without it, the next walk will leave a longer one. */
        if (walk->followed_to_end)
            walk->followed_to_end->count = 0;
        walk->own = &walk->trails->trails[walk->trails->next++ % TRAIL_COUNT];
        walk->own->count = 0;
    }
    add_point(walk->own, point);
    return point;
}

void trails_free(Trails *trails)
{
    for (unsigned i = 0; i < TRAIL_COUNT; i++)
        free(trails->trails[i].points);
}
