/* The processor's temperature: that of its hottest package or core, from libsensors. */
#pragma once

#include "model/metric.h"

typedef struct {
    const void *chip;
    int feature;
} HeatSensor;

typedef struct {
    Source source;
    HeatSensor *sensors;
    int count;
    double celsius, read_at;
} Thermometer;

/* libsensors must be open, as it is while a Power is. */
void thermometer_open(Thermometer *thermometer);
/* NAN when not measured. The sensors are read at most once a second. */
double thermometer_celsius(Thermometer *thermometer, double now);
/* So that a run does not begin with the temperature of the one before. */
void thermometer_forget(Thermometer *thermometer);
void thermometer_close(Thermometer *thermometer);
