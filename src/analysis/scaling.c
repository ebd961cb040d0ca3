#include "analysis/scaling.h"

double scaling_factor(Scaling *scaling, double job_ns, double running_ns)
{
    /* The two clocks are read, and switched, a moment apart. */
    static const double skew_ns = 2e6, skew_share = 0.05;
    scaling->job_ns += job_ns;
    scaling->running_ns += running_ns;
    double lost_ns = scaling->job_ns - scaling->running_ns;
    /* The second test is for turns that begin late in a long run, as when someone starts perf. */
    scaling->multiplexed = lost_ns > skew_ns + skew_share * scaling->job_ns ||
                           fmin(lost_ns, job_ns - running_ns) > skew_ns + skew_share * job_ns;
    scaling->unseen_ns += job_ns;
    if (running_ns <= 0)
        return job_ns > 0 ? NAN : 1;
    double factor = scaling->multiplexed ? fmax(1, scaling->unseen_ns / running_ns) : 1;
    scaling->unseen_ns = 0;
    return factor;
}

bool count_is_possible(Counter counter, double count, double seconds)
{
    static const double fastest_hz = 1e10, read_delay_s = 0.1;
    double most_per_cycle = 1000; /* some events add up a queue's length every cycle */
    if (counter == METRIC_CYCLES)
        most_per_cycle = 1;
    else if (counter == METRIC_INSTRUCTIONS)
        most_per_cycle = 16;
    return count <= most_per_cycle * fastest_hz * (seconds + read_delay_s);
}
