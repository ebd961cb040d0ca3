/* Holds a processor's residency events against the number of threads that are known to be busy. */
#pragma once

#include "model/metric.h"

/* Initialise it to {0}. */
typedef struct {
    /* Job time, by the mode that the busy threads call for, and then by the mode that the events
     * gave. */
    double seconds[SMT_MODES][SMT_MODES];
} ModeCheck;

enum { NO_MODE = -1 };

/* The mode of a core whose threads were busy for these shares of a tick. NO_MODE unless each was
 * plainly busy or plainly idle. */
int mode_from_busy_shares(const double *busy, int threads);
/* `weights` are the events', for one thread. */
void mode_check_add(ModeCheck *check, int known_mode, const double weights[SMT_MODES],
                    double job_s);
/* The share of the time in `known_mode` for which the events gave `events_mode`. NAN if there has
 * been too little of that time to tell. */
double mode_check_share(const ModeCheck *check, int known_mode, int events_mode);
/* The mode that the events gave most, in `known_mode`. */
int mode_check_usual(const ModeCheck *check, int known_mode);
/* The widest mode that the events mostly got wrong, or NO_MODE. */
int mode_check_contradicted(const ModeCheck *check);
