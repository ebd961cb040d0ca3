/* One place where energy or power is metered. */
#pragma once

#include <stdbool.h>

#include "analysis/energy_check.h"

/* What a sensor covers. The best for the processors' energy comes first. */
typedef enum {
    COVERS_PACKAGE_RAPL,
    COVERS_PACKAGE,
    COVERS_PLATFORM,
    COVERS_UNKNOWN,
    COVERS_OTHER, /* a part of a package, a repeat of another sensor, or another device */
} Coverage;

typedef struct Sensor Sensor;
struct Sensor {
    char device[64];
    char label[64];
    Coverage coverage;
    double refresh_s;   /* how often it is updated */
    double wrap_joules; /* 0 when the counter does not wrap */

    /* Each is NULL when the sensor lacks it, and gives NAN when the reading fails. */
    double (*read_joules)(const Sensor *self);
    double (*read_watts)(const Sensor *self);
    int fd;           /* powercap's; else -1 */
    const void *chip; /* libsensors' */
    int joules_feature, watts_feature;
    bool forbidden; /* reading it needs root */
    bool used;

    /* Kept by sensor_advance. */
    double joules, watts, read_at;
    bool counter_moved, reading_moved;
    EnergyCheck check;
};

typedef struct {
    Sensor *of;
    int count;
} Sensors;

Sensor *sensor_add(Sensors *sensors, const char *device, const char *label);
/* The joules since the previous call, or NAN. `after_jump` says that the load changed at that call,
 * so that the reading taken then says nothing of the time since. */
double sensor_advance(Sensor *sensor, bool after_jump);

void powercap_find(Sensors *sensors, const char *root);
void hwmon_find(Sensors *sensors, const char *root);
void hwmon_close(void);
