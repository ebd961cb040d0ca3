#include "probe/sensor.h"

#include <math.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

/* More than any one sensor can show. */
static const double IMPOSSIBLE_WATTS = 5000;

Sensor *sensor_add(Sensors *sensors, const char *device, const char *label)
{
    sensors->of = must_realloc(sensors->of, (size_t)sensors->count + 1, sizeof(Sensor));
    Sensor *sensor = &sensors->of[sensors->count++];
    *sensor = (Sensor){.fd = -1, .joules = NAN, .watts = NAN};
    text_format(sensor->device, sizeof sensor->device, "%s", device);
    text_format(sensor->label, sizeof sensor->label, "%s", label);
    return sensor;
}

static double counted_joules(Sensor *sensor)
{
    double now = sensor->read_joules(sensor), joules = now - sensor->joules;
    sensor->joules = now;
    if (joules < 0) {
        /* A wrap; or else a reset, as after suspend, which says nothing of the energy used. */
        joules += sensor->wrap_joules;
        if (joules < 0 || joules > IMPOSSIBLE_WATTS * fmax(clock_seconds() - sensor->read_at, 1))
            return NAN;
    }
    sensor->counter_moved |= joules > 0;
    return joules;
}

/* A reading is half an update old on average, so when reads are close the later one says more. */
static double mean_watts(const Sensor *sensor, double before, double seconds)
{
    double later_weight = fmin(1, 0.5 + sensor->refresh_s / 2 / seconds);
    return isnan(before) ? sensor->watts : before + later_weight * (sensor->watts - before);
}

double sensor_advance(Sensor *sensor, bool after_jump)
{
    double counted = sensor->read_joules ? counted_joules(sensor) : NAN;
    double before = sensor->watts;
    sensor->watts = sensor->read_watts ? sensor->read_watts(sensor) : NAN;
    sensor->reading_moved |= fabs(sensor->watts - before) > 0;
    /* The clock is read last, since a reading can be slow. */
    double now = clock_seconds(), seconds = now - sensor->read_at;
    sensor->read_at = now;
    double integrated = seconds * mean_watts(sensor, after_jump ? NAN : before, seconds);
    if (seconds > 0)
        energy_check_add(&sensor->check, counted, integrated, seconds, sensor->refresh_s);
    /* The reading gives the ticks even if the counter is right, because a counter moves in steps.
     */
    if (integrated > 0 || (integrated == 0 && !sensor->counter_moved))
        return integrated * (1 + sensor->check.correction);
    /* Virtual machines show counters that never move, which is not 0 W. */
    bool unproven = sensor->check.agreement == ENERGY_DISAGREES ||
                    (sensor->check.agreement == ENERGY_UNCHECKED && before > 0);
    return sensor->counter_moved && !unproven ? counted : seconds > 0 ? NAN : 0;
}
