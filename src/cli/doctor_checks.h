/* Holds the counters and sensors against loads whose answers are known. */
#pragma once

#include "session/monitor.h"

typedef struct {
    Monitor *monitor;
    char summary[1024]; /* each check adds a clause */
    bool wrong;         /* smtmon would show a figure that failed its check */
    double speed;       /* of one thread, in instructions a second */
} Checkup;

/* Prints a line or a few for each check. False if a load could not be run. */
bool doctor_check(Checkup *checkup, Error *error);
