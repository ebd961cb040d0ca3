/* One tick of one run. */
#pragma once

#include "model/metric.h"

typedef struct {
    int run;
    int smt;           /* of the run; 0 when mixed */
    int threads;       /* of the run; 0 when there is no job */
    double time_s;     /* since the run began, at the end of the tick */
    double interval_s; /* length of the tick */
    double unix_time;  /* the wall clock at the end of the tick */
    ResidencySource residency;
    /* job_pct, other_pct and steal_pct are means over the online CPUs; residency is weighted by
     * job time. A CPU that did not run the job has zero counts, and no IPC, GHz or residency. */
    Values total;
    Values *cpu; /* by CPU number; valid for the topology's online CPUs */
} Sample;
