#include "analysis/busy_time.h"

#include <math.h>

double busy_time_smooth(double *carry, double seconds, double most, double held_back, double step_s)
{
    *carry += seconds;
    double shown = fmax(0, fmin(*carry - held_back, most));
    /* Carry only what rounding can explain. A larger gap has another cause, such as stolen time. */
    *carry = fmax(-2 * step_s, fmin(*carry - shown, 2 * step_s));
    return shown;
}
