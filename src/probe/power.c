#include "probe/power.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "probe/sensor.h"

struct Power {
    const char *root;
    Platform platform;
    Sensors sensors;
    bool chosen; /* by the user, so never replaced */
    Source source;
    const char *fix;  /* NULL when there is no sensor at all */
    double refresh_s; /* of the slowest sensor in use */

    double polled_joules; /* since the last tick */
    bool just_started;
    double least_load, loaded_s, watched_s; /* since the sensors were chosen */
};

enum { SHORTEST_RUN_UPDATES = 25 };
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
        Sensor *sensor = &power->sensors.of[i];
        if (strcasecmp(name, full_name(sensor, full)) != 0 && strcasecmp(name, sensor->label) != 0)
            continue;
        if (sensor->forbidden)
            return error_set(error, "only root may read '%s': %s", full, RAPL_FIX);
        if (!readable(sensor))
            return error_set(error, "the power sensor '%s' gives no reading", full);
        found = sensor->used = true;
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

/* Zen 5, Emerald Rapids, and Meteor Lake and its successors: Linux 6.1 has no RAPL for them. */
static bool too_new_for_kernel(const Power *power)
{
    const Platform *cpu = &power->platform;
    bool recent =
        cpu->vendor == VENDOR_AMD
            ? cpu->family >= 0x1a
            : cpu->family > 6 || (cpu->family == 6 && cpu->model &&
                                  memchr("\xaa\xac\xad\xae\xb5\xbd\xc5\xc6\xcf", cpu->model, 9));
    char release[128];
    return recent &&
           file_read(release, sizeof release, "%s/proc/sys/kernel/osrelease", power->root) &&
           strverscmp(release, "6.2") < 0;
}

static const char *fix_for_no_sensor(const Power *power)
{
    if (power->platform.hosting != HOSTING_BARE_METAL)
        return "run on bare metal";
    if (power->platform.vendor == VENDOR_IBM)
        return "sudo modprobe ibmpowernv";
    if (power->platform.vendor == VENDOR_OTHER)
        return "";
    return too_new_for_kernel(power)
               ? "use a newer kernel: this one has no RAPL for this processor"
               : "sudo modprobe intel_rapl_msr; if that fails, use a newer kernel";
}

/* All the sensors of the best kind from `best` on, or none of them: a sum without one package would
 * be wrong. False if there are none to use. */
static bool use_best(Power *power, Coverage best)
{
    const Sensors *sensors = &power->sensors;
    bool blocked = false;
    for (Coverage coverage = best; coverage < (blocked ? COVERS_UNKNOWN : COVERS_OTHER);
         coverage++) {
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
                sensors->of[i].used = sensors->of[i].coverage == coverage;
            power->source.substitute = coverage > COVERS_PACKAGE;
            if (!blocked || !power->source.substitute)
                power->fix = "";
            return true;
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
    return false;
}

static void describe_used(Power *power)
{
    char names[sizeof power->source.note] = "";
    const Sensor *last = NULL;
    power->refresh_s = power->loaded_s = power->watched_s = 0;
    power->least_load = 1;
    for (int i = 0; i < power->sensors.count; i++) {
        const Sensor *sensor = &power->sensors.of[i];
        if (!sensor->used)
            continue;
        const char *device = sensor->chip ? sensor->device : "RAPL";
        bool repeated = last && last->chip == sensor->chip;
        text_append(names, sizeof names, "%s%s%s%s", last ? " + " : "", repeated ? "" : device,
                    repeated ? "" : " ", sensor->label);
        power->refresh_s = fmax(power->refresh_s, sensor->refresh_s);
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
        use_best(power, 0);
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
    free(power);
}

const Source *power_source(const Power *power)
{
    return &power->source;
}

const char *power_fix(const Power *power)
{
    return power->fix ? power->fix : fix_for_no_sensor(power);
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
    if (frozen && use_best(power, frozen->coverage + 1))
        describe_used(power);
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

char *power_list(const Power *power, char *text, size_t size)
{
    char name[NAME_MAX_LENGTH];
    text[0] = '\0';
    for (int i = 0; i < power->sensors.count; i++) {
        const Sensor *sensor = &power->sensors.of[i];
        text_append(text, size, "%s: %s", full_name(sensor, name),
                    !sensor->read_watts   ? "energy counter"
                    : sensor->read_joules ? "energy counter and power reading"
                                          : "power reading");
        double watts = sensor->read_watts ? sensor->read_watts(sensor) : NAN;
        if (!isnan(watts))
            text_append(text, size, ", %.1f W", watts);
        text_append(text, size, "%s\n",
                    sensor->used        ? ", in use"
                    : sensor->forbidden ? ", only for root"
                    : readable(sensor)  ? ""
                                        : ", gives no reading");
    }
    return text;
}
