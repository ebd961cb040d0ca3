/* The processors' energy: chooses among the machine's sensors, reads them, and checks them. */
#pragma once

#include <stddef.h>

#include "analysis/energy_check.h"
#include "base/error.h"
#include "model/metric.h"
#include "model/platform.h"

typedef struct Power Power;

/* `chosen` is NULL, or sensors' names separated by commas. Fails only for a `chosen` that cannot be
 * had: a machine without a sensor gives a Power that measures nothing. One may be open at a time.
 * libsensors knows no root: it is asked whenever the root has hwmon devices. */
Power *power_open(const char *root, const Platform *platform, const char *chosen, Error *error);
void power_close(Power *power);

/* Time zero, where the load may jump. Sensors that have proved frozen give way to the next best. */
void power_start(Power *power);
/* Call power_poll this often between ticks, so that no update of a reading is missed. 0: no need.
 */
double power_poll_interval_s(const Power *power);
void power_poll(Power *power);
/* Since the previous call. NAN when not measured. */
double power_read_joules(Power *power);
/* When the joules were last read, on clock_seconds. Without a sensor, now. */
double power_read_at(const Power *power);
/* Tells of the tick's load, as a share of the cores, which the sensors ought to follow. */
void power_note_load(Power *power, double load, double seconds);

/* The sensors in use, or the reason why there is none. */
const Source *power_source(const Power *power);
/* The command or advice that would give the processors' watts, or "". */
const char *power_fix(const Power *power);
/* A shorter run is too short for the sensor. */
double power_shortest_run_s(const Power *power);
/* Whether a sensor in use has never moved, although it should have by now. */
bool power_frozen(const Power *power);
/* The worst among the sensors in use that have both a counter and a reading; NULL without any. */
const EnergyCheck *power_counter_check(const Power *power);
/* Every sensor, one a line. */
char *power_list(const Power *power, char *text, size_t size);
