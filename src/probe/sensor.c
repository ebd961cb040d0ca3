#include "probe/sensor.h"

#include <math.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

/* Above what any one sensor meters. */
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
    /* Virtual machines show counters that never move, which is not 0 W. */
    sensor->counts |= joules > 0;
    return sensor->counts ? joules : NAN;
}

double sensor_advance(Sensor *sensor)
{
    /* A counter misses nothing between two reads, so readings of power are only the fallback. */
    double joules = sensor->read_joules ? counted_joules(sensor) : NAN;
    double before = sensor->watts;
    sensor->watts = isnan(joules) && sensor->read_watts ? sensor->read_watts(sensor) : NAN;
    /* After the reading, which can be slow, as the caller's own clock is. */
    double now = clock_seconds(), elapsed_s = now - sensor->read_at;
    sensor->read_at = now;
    if (!isnan(joules))
        return joules;
    return elapsed_s * (isnan(before) ? sensor->watts : (before + sensor->watts) / 2);
}
