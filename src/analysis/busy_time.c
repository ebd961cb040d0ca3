#include "analysis/busy_time.h"

#include <math.h>

double busy_time_settle(double *owed, double seconds, double room, double withheld, double step_s)
{
    *owed += seconds;
    double paid = fmax(0, fmin(*owed - withheld, room));
    /* More than rounding can explain is no debt: stolen time counts as the job's, for one. */
    *owed = fmax(-2 * step_s, fmin(*owed - paid, 2 * step_s));
    return paid;
}
