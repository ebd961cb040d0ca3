/* libsensors, with one chip. */
#include <sensors/sensors.h>
#include <stdio.h>

#include "base/memory.h"
#include "tests/stand_in/parts.h"

/* Measured on a POWER9 by ZIH, TU Dresden. */
static const double refresh_s = 0.040075;

enum { HEAT, WATTS, JOULES, PART_WATTS, FEATURES };

static sensors_chip_name only_chip;
static double held_watts, held_joules;

void sensors_pass(double seconds)
{
    double last_refresh = refresh_s * floor((stand_in->now + seconds) / refresh_s);
    if (last_refresh <= stand_in->now)
        return;
    held_watts = floor(stand_in_watts());
    held_joules = stand_in->joules + (last_refresh - stand_in->now) * stand_in_watts();
}

int sensors_init(FILE *input)
{
    (void)input;
    only_chip.prefix = (char *)stand_in->machine.heat_driver;
    return 0;
}

void sensors_cleanup(void)
{
    only_chip.prefix = NULL;
}

const sensors_chip_name *sensors_get_detected_chips(const sensors_chip_name *match, int *nr)
{
    (void)match;
    return only_chip.prefix && (*nr)++ == 0 ? &only_chip : NULL;
}

int sensors_snprintf_chip_name(char *str, size_t size, const sensors_chip_name *chip)
{
    return snprintf(str, size, "%s-isa-0000", chip->prefix);
}

const sensors_feature *sensors_get_features(const sensors_chip_name *name, int *nr)
{
    static const sensors_feature features[FEATURES] = {
        {.number = HEAT, .type = SENSORS_FEATURE_TEMP},
        {.number = WATTS, .type = SENSORS_FEATURE_POWER},
        {.number = JOULES, .type = SENSORS_FEATURE_ENERGY},
        {.number = PART_WATTS, .type = SENSORS_FEATURE_POWER},
    };
    (void)name;
    PowerMeter meter = stand_in->machine.meter;
    *nr += *nr == JOULES && meter == XGENE_METER;
    return *nr < (meter == OCC_METER || meter == XGENE_METER ? FEATURES : WATTS)
               ? &features[(*nr)++]
               : NULL;
}

const sensors_subfeature *sensors_get_subfeature(const sensors_chip_name *name,
                                                 const sensors_feature *feature,
                                                 sensors_subfeature_type type)
{
    static const sensors_subfeature inputs[FEATURES] = {
        {.number = HEAT, .type = SENSORS_SUBFEATURE_TEMP_INPUT},
        {.number = WATTS, .type = SENSORS_SUBFEATURE_POWER_INPUT},
        {.number = JOULES, .type = SENSORS_SUBFEATURE_ENERGY_INPUT},
        {.number = PART_WATTS, .type = SENSORS_SUBFEATURE_POWER_INPUT},
    };
    (void)name;
    return inputs[feature->number].type == type ? &inputs[feature->number] : NULL;
}

char *sensors_get_label(const sensors_chip_name *name, const sensors_feature *feature)
{
    (void)name;
    bool occ = stand_in->machine.meter == OCC_METER;
    if (feature->number == HEAT)
        return must_strdup(stand_in->machine.heat_label);
    if (feature->number == PART_WATTS)
        return must_strdup(occ ? "Chip 0 Vdd" : "IO power");
    return must_strdup(occ ? "Chip 0 " : "CPU power");
}

int sensors_get_value(const sensors_chip_name *name, int subfeat_nr, double *value)
{
    const StandInMachine *machine = &stand_in->machine;
    const double values[FEATURES] = {
        [HEAT] = round(30 + stand_in_watts() / 4),
        [WATTS] = machine->frozen_meter ? machine->idle_watts : held_watts,
        [JOULES] = 1e6 + held_joules * machine->counter_speed,
        [PART_WATTS] = floor(0.7 * held_watts),
    };
    (void)name;
    *value = values[subfeat_nr];
    return 0;
}
