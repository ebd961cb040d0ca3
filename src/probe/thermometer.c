#include "probe/thermometer.h"

#include <fnmatch.h>
#include <sensors/sensors.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

/* Patterns. The sensors of the first row that has any are used. */
static const struct {
    const char *driver, *label, *words;
} kinds[] = {
    {"ibmpowernv", "?(Chip +([0-9]) )Core *", "the hottest core"},
    {"coretemp", "@(Package|Physical) id *", "the hottest package"},
    {"coretemp", "Core *", "the hottest core"},
    /* Tctl has an offset of up to 27 degrees on the processors that also have Tdie. */
    {"@(k10temp|zenpower)", "Tdie", "the hottest package's Tdie"},
    {"@(k10temp|zenpower)", "@(Tctl|temp1)", "the hottest package's Tctl"},
    {"apm_xgene", "SoC Temperature", "the hottest package"},
    {"@(cpu|soc)*thermal", "*", "the hottest zone"},
};

static void add_if_labelled(Thermometer *thermometer, const sensors_chip_name *chip,
                            const sensors_feature *feature, const char *pattern)
{
    const sensors_subfeature *input =
        sensors_get_subfeature(chip, feature, SENSORS_SUBFEATURE_TEMP_INPUT);
    char *label = input ? sensors_get_label(chip, feature) : NULL;
    if (label && fnmatch(pattern, label, FNM_EXTMATCH) == 0) {
        thermometer->sensors =
            must_realloc(thermometer->sensors, (size_t)thermometer->count + 1, sizeof(HeatSensor));
        thermometer->sensors[thermometer->count++] = (HeatSensor){chip, input->number};
    }
    free(label);
}

void thermometer_open(Thermometer *thermometer)
{
    *thermometer = (Thermometer){.source.note = "no temperature sensor of the processor's",
                                 .read_at = -INFINITY};
    const sensors_chip_name *chip;
    const sensors_feature *feature;
    for (size_t kind = 0; kind < COUNT_OF(kinds) && !thermometer->count; kind++) {
        for (int c = 0; (chip = sensors_get_detected_chips(NULL, &c));)
            if (fnmatch(kinds[kind].driver, chip->prefix, FNM_EXTMATCH) == 0)
                for (int f = 0; (feature = sensors_get_features(chip, &f));)
                    add_if_labelled(thermometer, chip, feature, kinds[kind].label);
        if (!thermometer->count)
            continue;
        chip = thermometer->sensors->chip;
        thermometer->source.origin = ORIGIN_MEASURED;
        text_format(thermometer->source.note, sizeof thermometer->source.note,
                    "%s: %s, once a second", chip->prefix, kinds[kind].words);
    }
}

double thermometer_celsius(Thermometer *thermometer, double now)
{
    if (now - thermometer->read_at < 0.99)
        return thermometer->celsius;
    thermometer->read_at = now;
    thermometer->celsius = NAN;
    for (int i = 0; i < thermometer->count; i++) {
        const HeatSensor *sensor = &thermometer->sensors[i];
        double celsius;
        /* A POWER9 core that is switched off reads 0. */
        if (sensors_get_value(sensor->chip, sensor->feature, &celsius) == 0 && celsius > 0)
            thermometer->celsius = fmax(thermometer->celsius, celsius);
    }
    return thermometer->celsius;
}

void thermometer_forget(Thermometer *thermometer)
{
    thermometer->read_at = -INFINITY;
}

void thermometer_close(Thermometer *thermometer)
{
    free(thermometer->sensors);
}
