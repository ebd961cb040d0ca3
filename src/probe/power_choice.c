#include "probe/power_choice.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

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
static bool use_one_name(Power *power, const char *name, Error *error)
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

bool power_use_named(Power *power, const char *chosen, Error *error)
{
    char *names = must_strdup(chosen), *rest = names;
    bool ok = true;
    while (ok && rest) {
        char *name = strsep(&rest, ",");
        name += strspn(name, " ");
        for (size_t end = strlen(name); end && name[end - 1] == ' '; end--)
            name[end - 1] = '\0';
        ok = use_one_name(power, name, error);
    }
    free(names);
    return ok;
}

/* Zen 5, Emerald Rapids, and Meteor Lake and its successors: Linux 6.1 has no RAPL for them. */
static bool too_new_for_kernel(const Power *power)
{
    static const int intel_models[] = {0xaa, 0xac, 0xad, 0xae, 0xb5, 0xbd, 0xc5, 0xc6, 0xcf};
    const Platform *cpu = &power->platform;
    bool recent = cpu->vendor == VENDOR_AMD && cpu->family >= 0x1a;
    for (size_t i = 0; cpu->vendor == VENDOR_INTEL && i < COUNT_OF(intel_models); i++)
        recent |= cpu->family == 6 && cpu->model == intel_models[i];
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

bool power_use_best(Power *power, Coverage best)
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

void power_describe_used(Power *power)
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

const char *power_fix(const Power *power)
{
    return power->fix ? power->fix : fix_for_no_sensor(power);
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
