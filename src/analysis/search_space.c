#include "analysis/search_space.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool search_point_equal(const SearchPoint *a, const SearchPoint *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

bool search_space_allows(const SearchSpace *space, const SearchPoint *point)
{
    return !space->is_valid || space->is_valid(point, space->context);
}

double search_axis_distance(const SearchAxis *axis, int a, int b)
{
    if (a == b || !axis->numbers)
        return a != b;
    const double *numbers = axis->numbers;
    /* Numbers that are not all positive have no ratios, so they are spread over three doublings. */
    if (numbers[0] <= 0)
        return 3.0 * abs(a - b) / (axis->count - 1);
    /* A narrow range is stretched to one doubling: whoever listed it expects it to matter. */
    double range = numbers[axis->count - 1] / numbers[0];
    return fabs(log2(numbers[a] / numbers[b])) / (range < 2 ? log2(range) : 1);
}

double search_space_distance(const SearchSpace *space, const SearchPoint *a, const SearchPoint *b)
{
    double sum = 0;
    for (int i = 0; i < space->axis_count; i++)
        sum += search_axis_distance(&space->axes[i], a->at[i], b->at[i]);
    return sum;
}

bool search_space_between(const SearchSpace *space, const SearchPoint *from,
                          const SearchPoint *middle, const SearchPoint *to)
{
    for (int a = 0; a < space->axis_count; a++) {
        long before = middle->at[a] - from->at[a], after = to->at[a] - middle->at[a];
        if (space->axes[a].numbers ? before * after < 0 : before && after)
            return false;
    }
    return true;
}
