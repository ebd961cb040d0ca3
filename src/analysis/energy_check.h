/* Holds an energy counter against the integral of its sensor's power reading. Some firmware runs
 * the counter at half speed. */
#pragma once

typedef enum { ENERGY_UNCHECKED, ENERGY_AGREES, ENERGY_DISAGREES } EnergyAgreement;

typedef struct {
    double counted_j, integrated_j, seconds, peak_watts;
} EnergySpan;

/* Initialise it to {0}. */
typedef struct {
    EnergyAgreement agreement;
    double ratio;      /* of the counter to the integral, when they were last compared */
    double correction; /* the share that an agreeing counter adds to the integral; else 0 */
    EnergySpan span;   /* since the last comparison */
} EnergyCheck;

/* Adds the time between two reads of a sensor that is updated every `refresh_s`. */
void energy_check_add(EnergyCheck *check, double counted_j, double integrated_j, double seconds,
                      double refresh_s);
