/* The processors' energy: chooses among the machine's sensors, and reads them. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "model/metric.h"

typedef struct Power Power;

/* `chosen` is NULL, or sensors' names separated by commas. Fails only for a `chosen` that cannot be
 * had: a machine without a sensor gives a Power that measures nothing. One may be open at a time.
 * libsensors knows no root, so another root than "" has only powercap's sensors. */
Power *power_open(const char *root, const char *chosen, Error *error);
void power_close(Power *power);

/* The sensors in use, or the reason why there is none. */
const Source *power_source(const Power *power);
/* The command or advice that would give the processors' watts, or "". */
const char *power_fix(const Power *power);
/* Since the previous call. NAN when not measured. */
double power_read_joules(Power *power);
/* A shorter run is too short for the sensor. */
double power_shortest_run_s(const Power *power);
/* Every sensor, one a line. */
char *power_list(const Power *power, char *text, size_t size);
