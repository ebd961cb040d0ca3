#include "probe/power.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "probe/power_choice.h"

enum { SHORTEST_RUN_UPDATES = 25 };
Power *power_open(const char *root, const Platform *platform, const char *chosen, Error *error)
{
    Power *power = must_calloc(1, sizeof *power);
    *power =
        (Power){.root = root, .platform = *platform, .chosen = chosen, .fix = chosen ? "" : NULL};
    text_format(power->source.note, sizeof power->source.note, "no power sensor%s",
                platform->hosting == HOSTING_BARE_METAL ? "" : " in this virtual machine");
    powercap_find(&power->sensors, root);
    hwmon_find(&power->sensors, root);
    if (!chosen) {
        power_use_best(power, 0);
    } else if (!power_use_named(power, chosen, error)) {
        power_close(power);
        return NULL;
    }
    power_describe_used(power);
    power_read_joules(power);
    return power;
}

void power_close(Power *power)
{
    if (!power)
        return;
    for (int i = 0; i < power->sensors.count; i++)
        if (power->sensors.of[i].fd >= 0)
            close(power->sensors.of[i].fd);
    hwmon_close();
    free(power->sensors.of);
    free(power);
}

const Source *power_source(const Power *power)
{
    return &power->source;
}

double power_shortest_run_s(const Power *power)
{
    return SHORTEST_RUN_UPDATES * power->refresh_s;
}

/* Among the sensors in use. */
static const Sensor *find_frozen(const Power *power)
{
    for (int i = 0; i < power->sensors.count; i++) {
        const Sensor *sensor = &power->sensors.of[i];
        /* A counter must always move. A reading need only move when the load does. */
        double overdue_s = sensor->read_watts ? power->loaded_s : power->watched_s;
        if (sensor->used && !sensor->counter_moved && !sensor->reading_moved &&
            overdue_s >= power_shortest_run_s(power))
            return sensor;
    }
    return NULL;
}

bool power_frozen(const Power *power)
{
    return find_frozen(power);
}

void power_note_load(Power *power, double load, double seconds)
{
    /* Busy time moves in steps of 10 ms, so a short tick can look idle by chance. */
    if (seconds >= 0.05)
        power->least_load = fmin(power->least_load, load);
    power->loaded_s += load > power->least_load + 0.5 ? seconds : 0;
    power->watched_s += seconds;
}

void power_start(Power *power)
{
    const Sensor *frozen = power->chosen ? NULL : find_frozen(power);
    Source source = power->source;
    if (frozen && power_use_best(power, frozen->coverage + 1))
        power_describe_used(power);
    else
        power->source = source;
    power_read_joules(power);
    power->just_started = true;
}

double power_poll_interval_s(const Power *power)
{
    for (int i = 0; i < power->sensors.count; i++) {
        const Sensor *sensor = &power->sensors.of[i];
        if (sensor->used && sensor->read_watts && (sensor->read_joules || sensor->refresh_s < 0.1))
            return sensor->refresh_s;
    }
    return 0;
}

void power_poll(Power *power)
{
    for (int i = 0; i < power->sensors.count; i++)
        if (power->sensors.of[i].used)
            power->polled_joules += sensor_advance(&power->sensors.of[i], power->just_started);
    power->just_started = false;
}

double power_read_joules(Power *power)
{
    if (power->source.origin == ORIGIN_MISSING)
        return NAN;
    power_poll(power);
    double joules = power->polled_joules;
    power->polled_joules = 0;
    return joules;
}

double power_read_at(const Power *power)
{
    for (int i = power->sensors.count; i-- > 0;)
        if (power->sensors.of[i].used)
            return power->sensors.of[i].read_at;
    return clock_seconds();
}

const EnergyCheck *power_counter_check(const Power *power)
{
    const EnergyCheck *worst = NULL;
    for (int i = 0; i < power->sensors.count; i++) {
        const Sensor *sensor = &power->sensors.of[i];
        if (sensor->used && sensor->read_joules && sensor->read_watts &&
            (!worst || sensor->check.agreement == ENERGY_DISAGREES))
            worst = &sensor->check;
    }
    return worst;
}
