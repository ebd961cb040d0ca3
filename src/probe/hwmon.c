/* The sensors that libsensors knows. */
#include <fnmatch.h>
#include <limits.h>
#include <math.h>
#include <sensors/sensors.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "probe/sensor.h"

/* The first row that matches holds. */
static const struct {
    const char *driver, *label; /* patterns */
    Coverage coverage;
    double refresh_s;
} kinds[] = {
    /* "Chip 0 Vdd" lies inside "Chip 0", "System" around it, and "APSS 1" repeats it. */
    {"ibmpowernv", "Chip +([0-9])", COVERS_PACKAGE, 0.04},
    {"amd_energy", "Esocket*", COVERS_PACKAGE, 0.002},
    {"fam15h_power", "*", COVERS_PACKAGE, 0.04},
    {"apm_xgene", "CPU power", COVERS_PACKAGE, 0.1},
    {"power_meter", "*", COVERS_PLATFORM, 1},
    {"@(ibmpowernv|amd_energy|zenpower|apm_xgene)", "*", COVERS_OTHER, 0.04},
    {"@(amdgpu|radeon|nouveau|nvidia*|i915|xe)", "*", COVERS_OTHER, 0.1},
    {"@(BAT*|*[Bb]attery*|AC*|ADP*|ucsi*|mlx*|sfp*|bnxt*)", "*", COVERS_OTHER, 0.1},
    {"*", "*", COVERS_UNKNOWN, 0.1},
};

static double read_feature(const Sensor *sensor, int feature)
{
    double value;
    return sensors_get_value(sensor->chip, feature, &value) == 0 && value >= 0 ? value : NAN;
}

static double read_joules(const Sensor *sensor)
{
    return read_feature(sensor, sensor->joules_feature);
}

static double read_watts(const Sensor *sensor)
{
    return read_feature(sensor, sensor->watts_feature);
}

/* An energy counter and a power reading with one label are one sensor. */
static Sensor *find_or_add(Sensors *sensors, const sensors_chip_name *chip, const char *label,
                           bool energy)
{
    for (Sensor *twin = sensors->of; twin && twin < sensors->of + sensors->count; twin++)
        if (twin->chip == chip && strcmp(twin->label, label) == 0 &&
            !(energy ? twin->read_joules : twin->read_watts))
            return twin;
    char device[sizeof sensors->of->device];
    bool named = sensors_snprintf_chip_name(device, sizeof device, chip) > 0;
    Sensor *sensor = sensor_add(sensors, named ? device : chip->prefix, label);
    sensor->chip = chip;
    size_t kind = 0;
    while (kind + 1 < COUNT_OF(kinds) && (fnmatch(kinds[kind].driver, chip->prefix, FNM_EXTMATCH) ||
                                          fnmatch(kinds[kind].label, label, FNM_EXTMATCH)))
        kind++;
    sensor->coverage = kinds[kind].coverage;
    sensor->refresh_s = kinds[kind].refresh_s;
    return sensor;
}

static void add_feature(Sensors *sensors, const sensors_chip_name *chip,
                        const sensors_feature *feature)
{
    const sensors_subfeature *input = NULL;
    bool energy = feature->type == SENSORS_FEATURE_ENERGY;
    if (energy)
        input = sensors_get_subfeature(chip, feature, SENSORS_SUBFEATURE_ENERGY_INPUT);
    if (feature->type == SENSORS_FEATURE_POWER &&
        !(input = sensors_get_subfeature(chip, feature, SENSORS_SUBFEATURE_POWER_INPUT)))
        input = sensors_get_subfeature(chip, feature, SENSORS_SUBFEATURE_POWER_AVERAGE);
    char *label = input ? sensors_get_label(chip, feature) : NULL;
    if (!label)
        return;
    for (size_t end = strlen(label); end && label[end - 1] == ' '; end--)
        label[end - 1] = '\0';
    Sensor *sensor = find_or_add(sensors, chip, label, energy);
    free(label);
    if (energy) {
        sensor->read_joules = read_joules;
        sensor->joules_feature = input->number;
    } else {
        sensor->read_watts = read_watts;
        sensor->watts_feature = input->number;
    }
}

void hwmon_find(Sensors *sensors, const char *root)
{
    char path[PATH_MAX];
    text_format(path, sizeof path, "%s/sys/class/hwmon", root);
    if (access(path, F_OK) != 0 || sensors_init(NULL) != 0)
        return;
    const sensors_chip_name *chip;
    const sensors_feature *feature;
    for (int c = 0; (chip = sensors_get_detected_chips(NULL, &c));)
        for (int f = 0; (feature = sensors_get_features(chip, &f));)
            add_feature(sensors, chip, feature);
}

void hwmon_close(void)
{
    sensors_cleanup();
}
