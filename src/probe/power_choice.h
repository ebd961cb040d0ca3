/* Which of the machine's sensors give the processors' power. For power.c alone. */
#pragma once

#include "probe/power.h"
#include "probe/sensor.h"

struct Power {
    const char *root;
    Platform platform;
    Sensors sensors;
    bool chosen; /* by the user, so never replaced */
    Source source;
    const char *fix;  /* NULL when there is no sensor at all */
    double refresh_s; /* of the slowest sensor in use */

    double polled_joules; /* since the last tick */
    bool just_started;
    double least_load, loaded_s, watched_s; /* since the sensors were chosen */
};

/* Names separated by commas. */
bool power_use_named(Power *power, const char *chosen, Error *error);
/* All the sensors of the best kind from `best` on, or none of them: a sum without one package would
 * be wrong. False if there are none to use. */
bool power_use_best(Power *power, Coverage best);
/* After either of those: names the source, and starts its checks afresh. */
void power_describe_used(Power *power);
