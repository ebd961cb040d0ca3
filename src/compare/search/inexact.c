/* A walk along the diagonal runs up a debt with each substitution and pays it off with each equal
 * symbol, at rates that cancel at the wanted identity. Whenever the debt is paid, the match grows
 * to that point. No credit is kept, so a walk from the end of a seed does not depend on what came
 * before: each seed can decide alone, and each gap between seeds is walked at most three times. */
#include "compare/search/inexact.h"

#include "compare/search/tandem.h"
#include "compare/search/trails.h"

/* A walk gives up when its debt exceeds that of this many substitutions. */
enum { DEBT_LIMIT = 5 };
/* How far inexact_is_covered looks for the seed before. */
enum { COVERING_GAP = 256 };

typedef struct {
    uint64_t gained, substitutions;
    uint64_t seed_distance; /* to the near end of the seed at which the walk stopped, or 0 */
} Walk;

/* Walks at most `room` symbols from the edge of a match. A walk to the left ends at the first seed,
 * and one to the right after the first seed that leaves a debt. Only one with unlimited room to the
 * right may use `trails`. */
static Walk walk(const MatchSearch *search, uint64_t i, uint64_t j, bool right, uint64_t room,
                 Trails *trails)
{
    const Packed *x = &search->x, *y = &search->y;
    uint64_t cost = search->query->identity, pay = IDENTITY_EXACT - cost;
    uint64_t seed_length = search->query->min_length;
    Walk result = {0};
    TrailWalk trail_walk = {.trails = trails};
    for (uint64_t done = 0, debt = 0, substitutions = 1; done < room; substitutions++) {
        uint64_t step = right ? done : -done - 1;
        debt += cost;
        if (debt > DEBT_LIMIT * cost || packed_symbol(x, i + step) == SYMBOL_UNKNOWN ||
            packed_symbol(y, j + step) == SYMBOL_UNKNOWN)
            break;
        done++;
        uint64_t run = right ? tandem_common_after(search, i + done, j + done)
                             : packed_common_before(x, i - done, y, j - done, seed_length);
        if (!right && run == seed_length) {
            result.seed_distance = done;
            break;
        }
        done += run;
        debt = minus(debt, run * pay);
        if (!debt && trails) {
            TrailPoint point =
                trails_pass(search, &trail_walk, (TrailPoint){i + done, j + done, substitutions});
            done = point.i - i;
            substitutions = point.substitutions;
        }
        if (!debt && done <= room)
            result = (Walk){done, substitutions, 0};
        else if (run >= seed_length)
            break;
    }
    return result;
}

bool inexact_extend(const MatchSearch *search, unsigned worker, Stretch *seed)
{
    Walk left = walk(search, seed->i, seed->j, false, UINT64_MAX, NULL);
    if (left.seed_distance) {
        uint64_t gap = left.seed_distance;
        Walk earlier = walk(search, seed->i - gap, seed->j - gap, true, gap + seed->length, NULL);
        if (earlier.gained > gap)
            return false;
        left = walk(search, seed->i, seed->j, false, gap - earlier.gained, NULL);
    }
    Walk right = walk(search, seed->i + seed->length, seed->j + seed->length, true, UINT64_MAX,
                      &search->trails[worker]);
    *seed = (Stretch){seed->i - left.gained, seed->j - left.gained,
                      left.gained + seed->length + right.gained,
                      left.substitutions + right.substitutions};
    return true;
}

bool inexact_is_covered(const MatchSearch *search, uint64_t i, uint64_t j)
{
    uint64_t gap = walk(search, i, j, false, COVERING_GAP, NULL).seed_distance;
    return gap &&
           walk(search, i - gap, j - gap, true, gap + tandem_common_after(search, i, j), NULL)
                   .gained > gap;
}

uint64_t inexact_covering_reach(const Query *query)
{
    uint64_t longest_repayment =
        divide_up((uint64_t)DEBT_LIMIT * query->identity, IDENTITY_EXACT - query->identity);
    return COVERING_GAP + query->min_length + longest_repayment;
}
