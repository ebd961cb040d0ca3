/* What other work, a hypervisor or a falling clock did to the runs that count. */
#pragma once

#include "analysis/study.h"

enum {
    DISTURBING_FLAGS = FLAG_SHARED_CORES | FLAG_STEAL | FLAG_FREQUENCY_FELL | FLAG_CPUS_CHANGED,
};

typedef struct {
    size_t count; /* of the group's runs that were disturbed */
    /* How much worse they were than its other runs: 0.1 for 10%. NAN if there are no others. */
    double cost;
    /* The most that others can have slowed them, in the same way. NAN if that is not known. */
    double taken;
    double clean_mean; /* of the other runs; NAN if there are none */
} Disturbance;

Disturbance disturbance_of(const Study *study, Goal goal, const Group *group);
/* Whether every one of its runs was disturbed. */
bool disturbance_is_throughout(const Group *group);
/* Whether `rival` might have beaten `leader` if it had not been disturbed. */
bool disturbance_could_hide(const Study *study, Goal goal, const Group *leader, const Group *rival);
/* Whether it may trail `leader` only because it was disturbed more. */
bool disturbance_explains(const Study *study, Goal goal, const Group *leader, const Group *rival);
