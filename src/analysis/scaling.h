/* Turns a group's raw counts into the job's counts. */
#pragma once

#include "model/counter.h"

/* Initialise it to {0}. */
typedef struct {
    double job_ns, running_ns; /* in all */
    double unseen_ns;          /* job time since the group was last on the counters */
    bool multiplexed;
} Scaling;

/* What to multiply a tick's counts by: exactly 1 unless the group was multiplexed, and NAN if it
 * never ran, in which case a later tick makes up for this one. */
double scaling_factor(Scaling *scaling, double job_ns, double running_ns);
/* Whether one hardware thread could count so much in that time. */
bool count_is_possible(Counter counter, double count, double seconds);
