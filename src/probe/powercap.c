/* RAPL's energy counters, on Intel and AMD. libsensors does not see them. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "probe/sensor.h"

static double read_joules(const Sensor *sensor)
{
    char text[NUMBER_TEXT_MAX] = "";
    long long microjoules;
    if (pread(sensor->fd, text, sizeof text - 1, 0) < 0)
        return NAN;
    text[strcspn(text, "\n")] = '\0';
    return number_parse(text, 0, LLONG_MAX, &microjoules) ? (double)microjoules / 1e6 : NAN;
}

static void add_zone(Sensors *sensors, const char *folder, const char *zone)
{
    char label[sizeof sensors->of->label], path[PATH_MAX];
    if (!file_read(label, sizeof label, "%s/%s/name", folder, zone))
        return;
    text_format(path, sizeof path, "%s/%s/energy_uj", folder, zone);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 && errno != EACCES)
        return;
    Sensor *sensor = sensor_add(sensors, zone, label);
    sensor->fd = fd;
    sensor->forbidden = fd < 0;
    sensor->read_joules = read_joules;
    sensor->refresh_s = 0.002; /* at worst */
    /* core and uncore lie inside a package, psys around it, and intel-rapl-mmio repeats it. */
    bool package = strncmp(zone, "intel-rapl:", 11) == 0 && strncmp(label, "package-", 8) == 0;
    sensor->coverage = package ? COVERS_PACKAGE_RAPL : COVERS_OTHER;
    long long range;
    if (file_read_number(&range, "%s/%s/max_energy_range_uj", folder, zone))
        sensor->wrap_joules = (double)range / 1e6;
}

void powercap_find(Sensors *sensors, const char *root)
{
    char folder[PATH_MAX];
    struct dirent **zones;
    text_format(folder, sizeof folder, "%s/sys/class/powercap", root);
    int count = scandir(folder, &zones, NULL, versionsort);
    if (count < 0)
        return;
    for (int i = 0; i < count; i++) {
        add_zone(sensors, folder, zones[i]->d_name);
        free(zones[i]);
    }
    free(zones);
}
