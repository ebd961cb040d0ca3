#include "dots/dot_trace.h"

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double smaller(double a, double b)
{
    return a < b ? a : b;
}

bool dot_trace(const DotTrace *trace, const DotLine *line)
{
    /* The match is start + t * run, in cells, and shows from t = enter to t = leave. */
    double start[INPUTS], run[INPUTS], enter = 0, leave = 1, longest = 0;
    for (int side = 0; side < INPUTS; side++) {
        DotSpan window = trace->window[side], span = line->on[side];
        if (span.to <= window.from || span.from >= window.to)
            return false;
        double scale = trace->size / (double)(window.to - window.from);
        start[side] = ((double)span.from - (double)window.from) * scale;
        run[side] = (double)(span.to - span.from) * scale;
        longest = larger(longest, run[side]);
        if (side == INPUT_B && line->reverse) {
            start[side] += run[side];
            run[side] = -run[side];
        }
        if (span.from < window.from || span.to > window.to) {
            double at_zero = -start[side] / run[side], at_size = at_zero + trace->size / run[side];
            enter = larger(enter, smaller(at_zero, at_size));
            leave = smaller(leave, larger(at_zero, at_size));
        }
    }
    /* A line that only touches a corner of the window is outside it. */
    if ((leave - enter) * (double)(line->on[INPUT_A].to - line->on[INPUT_A].from) < 1e-3)
        return false;

    /* Round up, but ignore rounding errors: an extra step could land on the corner of a cell. */
    int steps = (int)(longest * (leave - enter) - 1e-6) + 1;
    double step = (leave - enter) / steps;
    for (int i = 0; i < steps; i++) {
        int cell[INPUTS];
        for (int side = 0; side < INPUTS; side++) {
            double place = start[side] + (enter + (i + 0.5) * step) * run[side];
            cell[side] = (int)larger(0, smaller(place, trace->size - 1));
        }
        trace->mark(trace->context, line, cell[INPUT_A], cell[INPUT_B], smaller(longest * step, 1));
    }
    return true;
}
