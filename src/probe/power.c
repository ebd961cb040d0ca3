#include "probe/power.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "probe/sensor.h"

struct Power {
    Sensors sensors;
    bool *used; /* by sensor */
    Source source;
    const char *fix;
    double shortest_run_s;
};

enum { NAME_MAX_LENGTH = 2 * sizeof((Sensor){0}.label) };

static const char RAPL_FIX[] = "sudo chmod a+r /sys/class/powercap/intel-rapl:*/energy_uj";

static char *full_name(const Sensor *sensor, char name[NAME_MAX_LENGTH])
{
    return text_format(name, NAME_MAX_LENGTH, "%s/%s", sensor->device, sensor->label);
}

static bool readable(const Sensor *sensor)
{
    return (sensor->read_joules && !isnan(sensor->read_joules(sensor))) ||
           (sensor->read_watts && !isnan(sensor->read_watts(sensor)));
}

static bool refuse_name(const Power *power, const char *name, Error *error)
{
    char choices[sizeof error->message] = "", choice[NAME_MAX_LENGTH];
    for (int i = 0; i < power->sensors.count; i++) {
        /* The device is named once, so that a POWER9's dozens of sensors fit. */
        const Sensor *sensor = &power->sensors.of[i];
        bool same_device = i && strcmp(sensor->device, sensor[-1].device) == 0;
        text_append(choices, sizeof choices, "%s'%s'", i ? ", " : "",
                    same_device ? sensor->label : full_name(sensor, choice));
    }
    return error_set(error, "no power sensor '%s': this machine has %s", name,
                     *choices ? choices : "none");
}

/* A label alone stands for every sensor that has it, such as each package's "dram". */
static bool use_named(Power *power, const char *name, Error *error)
{
    bool found = false;
    char full[NAME_MAX_LENGTH];
    for (int i = 0; i < power->sensors.count; i++) {
        const Sensor *sensor = &power->sensors.of[i];
        if (strcasecmp(name, full_name(sensor, full)) != 0 && strcasecmp(name, sensor->label) != 0)
            continue;
        if (sensor->forbidden)
            return error_set(error, "only root may read '%s': %s", full, RAPL_FIX);
        if (!readable(sensor))
            return error_set(error, "the power sensor '%s' gives no reading", full);
        found = power->used[i] = true;
    }
    return found || refuse_name(power, name, error);
}

static bool use_chosen(Power *power, const char *chosen, Error *error)
{
    char *names = must_strdup(chosen), *rest = names;
    bool ok = true;
    while (ok && rest) {
        char *name = strsep(&rest, ",");
        name += strspn(name, " ");
        for (size_t end = strlen(name); end && name[end - 1] == ' '; end--)
            name[end - 1] = '\0';
        ok = use_named(power, name, error);
    }
    free(names);
    return ok;
}

static void explain_absence(Power *power, const char *root)
{
    char info[4096], path[PATH_MAX];
    file_read(info, sizeof info, "%s/proc/cpuinfo", root);
    bool bare_power =
        access(text_format(path, sizeof path, "%s/sys/firmware/opal", root), F_OK) == 0;
    const char *reason = "no power sensor";
    if (strstr(info, " hypervisor") || (strstr(info, "POWER") && !bare_power)) {
        reason = "no power sensor in this virtual machine";
        power->fix = "run on bare metal";
    } else if (bare_power) {
        power->fix = "sudo modprobe ibmpowernv";
    } else if (strstr(info, "GenuineIntel") || strstr(info, "AuthenticAMD")) {
        power->fix = "sudo modprobe intel_rapl_msr";
    }
    text_format(power->source.note, sizeof power->source.note, "%s", reason);
}

/* All the sensors of the best kind, or none of them: a sum without one package would be wrong. */
static void use_best(Power *power, const char *root)
{
    const Sensors *sensors = &power->sensors;
    explain_absence(power, root);
    bool blocked = false;
    for (Coverage coverage = 0; coverage < (blocked ? COVERS_UNKNOWN : COVERS_OTHER); coverage++) {
        int count = 0, working = 0;
        bool forbidden = false;
        for (int i = 0; i < sensors->count; i++)
            if (sensors->of[i].coverage == coverage) {
                count++;
                working += readable(&sensors->of[i]);
                forbidden |= sensors->of[i].forbidden;
            }
        if (count == 0)
            continue;
        /* How sensors of an unknown kind overlap cannot be guessed. */
        if (working == count && (coverage <= COVERS_PACKAGE || count == 1)) {
            for (int i = 0; i < sensors->count; i++)
                power->used[i] = sensors->of[i].coverage == coverage;
            power->source.substitute = coverage > COVERS_PACKAGE;
            if (!blocked || !power->source.substitute)
                power->fix = "";
            return;
        }
        if (!blocked) {
            power->fix = forbidden ? RAPL_FIX : "choose with --power; smtmon doctor lists them";
            text_format(power->source.note, sizeof power->source.note, "%s",
                        forbidden         ? "only root may read RAPL"
                        : working < count ? "a power sensor gives no reading"
                                          : "no power sensor is known to be the processor's");
        }
        blocked = true;
    }
}

static void describe_used(Power *power)
{
    char names[sizeof power->source.note] = "";
    const Sensor *last = NULL;
    for (int i = 0; i < power->sensors.count; i++) {
        const Sensor *sensor = &power->sensors.of[i];
        if (!power->used[i])
            continue;
        const char *device = sensor->chip ? sensor->device : "RAPL";
        bool repeated = last && last->chip == sensor->chip;
        text_append(names, sizeof names, "%s%s%s%s", last ? " + " : "", repeated ? "" : device,
                    repeated ? "" : " ", sensor->label);
        power->shortest_run_s = fmax(power->shortest_run_s, sensor->shortest_run_s);
        last = sensor;
    }
    if (!last)
        return;
    power->source.origin = ORIGIN_MEASURED;
    text_format(power->source.note, sizeof power->source.note, "%s%s", names,
                !power->source.substitute           ? ""
                : last->coverage == COVERS_PLATFORM ? " (the whole machine)"
                                                    : " (may not be the processor's)");
}

Power *power_open(const char *root, const char *chosen, Error *error)
{
    Power *power = must_calloc(1, sizeof *power);
    power->fix = "";
    powercap_find(&power->sensors, root);
    if (!*root)
        hwmon_find(&power->sensors);
    power->used = must_calloc((size_t)power->sensors.count + 1, sizeof(bool));
    if (!chosen) {
        use_best(power, root);
    } else if (!use_chosen(power, chosen, error)) {
        power_close(power);
        return NULL;
    }
    describe_used(power);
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
    free(power->used);
    free(power);
}

const Source *power_source(const Power *power)
{
    return &power->source;
}

const char *power_fix(const Power *power)
{
    return power->fix;
}

double power_shortest_run_s(const Power *power)
{
    return power->shortest_run_s;
}

double power_read_joules(Power *power)
{
    if (power->source.origin == ORIGIN_MISSING)
        return NAN;
    double joules = 0;
    for (int i = 0; i < power->sensors.count; i++)
        if (power->used[i])
            joules += sensor_advance(&power->sensors.of[i]);
    return joules;
}

char *power_list(const Power *power, char *text, size_t size)
{
    char name[NAME_MAX_LENGTH];
    text[0] = '\0';
    for (int i = 0; i < power->sensors.count; i++) {
        const Sensor *sensor = &power->sensors.of[i];
        text_append(text, size, "%s: %s", full_name(sensor, name),
                    sensor->read_joules ? "energy counter" : "power reading");
        double watts = sensor->read_watts ? sensor->read_watts(sensor) : NAN;
        if (!isnan(watts))
            text_append(text, size, ", %.1f W", watts);
        text_append(text, size, "%s\n",
                    power->used[i]      ? ", in use"
                    : sensor->forbidden ? ", only for root"
                    : readable(sensor)  ? ""
                                        : ", gives no reading");
    }
    return text;
}
