#include "analysis/energy_check.h"

#include <math.h>
#include <stdbool.h>

static const double tolerance = 0.03;
/* In updates of the sensor. The counter moves in steps, so a span can be off by one of them. */
enum { LONGEST_GAP = 3, SPAN_TO_DISAGREE = 10, SPAN_TO_AGREE = 50 };

static void compare(EnergyCheck *check, double refresh_s)
{
    const EnergySpan *span = &check->span;
    double difference = span->counted_j - span->integrated_j;
    double beyond_step = fmax(0, fabs(difference) - refresh_s * span->peak_watts);
    bool agrees = beyond_step <= tolerance * span->integrated_j;
    if (span->seconds < (agrees ? SPAN_TO_AGREE : SPAN_TO_DISAGREE) * refresh_s)
        return;
    *check = (EnergyCheck){
        .agreement = agrees ? ENERGY_AGREES : ENERGY_DISAGREES,
        .ratio = span->counted_j / span->integrated_j,
        .correction = agrees ? copysign(beyond_step, difference) / span->integrated_j : 0,
    };
}

void energy_check_add(EnergyCheck *check, double counted_j, double integrated_j, double seconds,
                      double refresh_s)
{
    EnergySpan *span = &check->span;
    /* Readings that are far apart miss what happened between them. */
    if (isnan(counted_j) || !(integrated_j > 0) || seconds > LONGEST_GAP * refresh_s) {
        *span = (EnergySpan){0};
        return;
    }
    span->counted_j += counted_j;
    span->integrated_j += integrated_j;
    span->seconds += seconds;
    span->peak_watts = fmax(span->peak_watts, integrated_j / seconds);
    compare(check, refresh_s);
}
