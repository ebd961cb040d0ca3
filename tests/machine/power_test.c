#include <limits.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "probe/platform_probe.h"
#include "probe/power.h"
#include "tests/machine/fixture.h"

#define POWERCAP "/sys/class/powercap/"
#define HWMON "/sys/class/hwmon/hwmon"

static const long long RAPL_RANGE_UJ = 262143328850;
static Platform platform;
static Power *power;
static Error error;
static bool own_mounts;

static void set_zone(const char *zone, const char *name, long long microjoules)
{
    fixture_write(name, POWERCAP "%s/name", zone);
    fixture_write_number(RAPL_RANGE_UJ, POWERCAP "%s/max_energy_range_uj", zone);
    fixture_write_number(microjoules, POWERCAP "%s/energy_uj", zone);
}

/* Two packages, and zones that must not be added to them. */
static void set_rapl(long long first_uj, long long second_uj, long long others_uj)
{
    fixture_write("1", POWERCAP "intel-rapl/enabled");
    set_zone("intel-rapl:0", "package-0", first_uj);
    set_zone("intel-rapl:1", "package-1", second_uj);
    set_zone("intel-rapl:0:0", "core", others_uj);
    set_zone("intel-rapl:0:1", "dram", others_uj);
    set_zone("intel-rapl:1:0", "dram", others_uj);
    set_zone("intel-rapl:2", "psys", others_uj);
    set_zone("intel-rapl-mmio:0", "package-0", others_uj);
}

static void open_power(const char *root, const char *chosen)
{
    power_close(power);
    power = power_open(root, &platform, chosen, &error);
}

/* libsensors reads only /sys, so the fixture is mounted over it, for this process alone. */
static void open_hwmon(const char *chosen)
{
    char path[PATH_MAX];
    text_format(path, sizeof path, "%s/sys/class", fixture_root);
    if (own_mounts)
        umount2("/sys/class", MNT_DETACH);
    if (!own_mounts || mount(path, "/sys/class", "none", MS_BIND, NULL) != 0)
        skip_because("cannot make a mount namespace");
    open_power("", chosen);
}

static void set_watts(int device, const char *driver, int number, const char *label, int watts)
{
    fixture_write(driver, HWMON "%d/name", device);
    fixture_write(label, HWMON "%d/power%d_label", device, number);
    fixture_write_number(watts * 1000000LL, HWMON "%d/power%d_input", device, number);
}

/* Brackets the time between two reads, so that the check holds on a machine of any speed. */
static void assert_watts(double watts)
{
    double start = clock_seconds();
    power_read_joules(power);
    double inner_start = clock_seconds();
    usleep(20000);
    double inner = clock_seconds() - inner_start, joules = power_read_joules(power);
    assert_true(joules >= watts * inner && joules <= watts * (clock_seconds() - start));
}

/* A two-socket POWER9. Its energy counters show `seconds` of work, or are absent. */
static void set_power9(int seconds)
{
    static const struct {
        const char *label;
        int watts;
    } sensors[] = {{"Chip 0 ", 150},      {"Chip 0 Vdd", 110}, {"Chip 0 Vdn", 10},
                   {"Chip 0 Memory", 30}, {"Chip 0 GPU", 250}, {"Chip 8 ", 106},
                   {"Chip 8 Vdd", 70},    {"System", 600},     {"APSS 1 ", 150}};
    for (int i = 0; i < (int)COUNT_OF(sensors); i++) {
        set_watts(0, "ibmpowernv", i + 1, sensors[i].label, sensors[i].watts);
        if (!seconds)
            continue;
        fixture_write(sensors[i].label, HWMON "0/energy%d_label", i + 1);
        fixture_write_number(sensors[i].watts * 1000000LL * seconds, HWMON "0/energy%d_input",
                             i + 1);
    }
    fixture_write("Chip 0 ", HWMON "0/in1_label");
    fixture_write("900", HWMON "0/in1_input");
}

UNIT_TEST(rapl_sums_the_packages_and_unwraps_each)
{
    set_rapl(RAPL_RANGE_UJ - 5000000, 1000000, 1);
    open_power(fixture_root, NULL);
    assert_string_equal(power_source(power)->note, "RAPL package-0 + package-1");
    assert_string_equal(power_fix(power), "");
    set_rapl(RAPL_RANGE_UJ - 3000000, 4000000, 90000000);
    assert_near(power_read_joules(power), 2 + 3, 1e-4);
    set_rapl(7000000, 24000000, 190000000);
    assert_near(power_read_joules(power), 10 + 20, 1e-4);
    assert_near(power_read_joules(power), 0, 0);
}

UNIT_TEST(a_counter_that_is_stuck_or_reset_measures_nothing)
{
    set_rapl(5000000, 5000000, 1);
    open_power(fixture_root, NULL);
    assert_true(isnan(power_read_joules(power)));
    set_rapl(6000000, 6000000, 1);
    assert_near(power_read_joules(power), 2, 1e-6);
    set_rapl(1000000, 7000000, 1);
    assert_true(isnan(power_read_joules(power)));
    set_rapl(2000000, 8000000, 1);
    assert_near(power_read_joules(power), 2, 1e-6);
}

UNIT_TEST(sensors_can_be_chosen_by_name)
{
    set_rapl(1, 1, 1);
    open_power(fixture_root, "dram, intel-rapl:0/package-0");
    set_rapl(1000001, 50000001, 4000001);
    assert_near(power_read_joules(power), 1 + 4 + 4, 1e-6);
    char list[1024];
    assert_contains(power_list(power, list, sizeof list), "0:1/dram: energy counter, in use\n");
    assert_contains(list, "intel-rapl:2/psys: energy counter\n");
    open_power(fixture_root, "gpu");
    assert_null(power);
    assert_contains(error.message, "intel-rapl:2/psys");
}

UNIT_TEST(absence_comes_with_a_reason_and_a_fix)
{
    assert_int_equal(platform_read(fixture_root, "\ncpu\t\t: POWER9").hosting, HOSTING_BARE_METAL);
    fixture_write("system_type=IBM pSeries (emulated by qemu)", "/proc/powerpc/lparcfg");
    platform = platform_read(fixture_root, "\ncpu\t\t: POWER9");
    assert_int_equal(platform.hosting, HOSTING_GUEST);
    open_power(fixture_root, NULL);
    assert_contains(power_source(power)->note, "virtual machine");
    fixture_write("", "/sys/firmware/opal/msglog");
    platform = platform_read(fixture_root, "\ncpu\t\t: POWER9");
    open_power(fixture_root, NULL);
    assert_int_equal(power_source(power)->origin, ORIGIN_MISSING);
    assert_true(isnan(power_read_joules(power)));
    assert_contains(power_fix(power), "modprobe ibmpowernv");
    platform = platform_read(fixture_root, "\nflags\t: fpu hypervisor");
    open_power(fixture_root, NULL);
    assert_contains(power_source(power)->note, "virtual machine");
}

UNIT_TEST(rapl_that_only_root_may_read_is_missing)
{
    char path[PATH_MAX];
    set_rapl(1, 1, 1);
    text_format(path, sizeof path, "%s" POWERCAP "intel-rapl:1/energy_uj", fixture_root);
    assert_int_equal(chmod(path, 0), 0);
    bool root = geteuid() == 0;
    if (root && seteuid(65534) != 0)
        skip_because("cannot change user");
    open_power(fixture_root, NULL);
    assert_true(!root || seteuid(0) == 0);
    assert_int_equal(power_source(power)->origin, ORIGIN_MISSING);
    assert_contains(power_source(power)->note, "only root");
    assert_contains(power_fix(power), "chmod");
}

UNIT_TEST(power9_counts_only_its_chips)
{
    set_power9(1);
    open_hwmon(NULL);
    assert_contains(power_source(power)->note, " Chip 0 + Chip 8");
    assert_false(power_source(power)->substitute);
    assert_watts(256);
    set_power9(300); /* counters that disagree with the readings */
    assert_watts(256);
    open_hwmon("System");
    assert_watts(600);
}

UNIT_TEST(power_readings_stand_in_for_counters)
{
    set_power9(0);
    open_hwmon(NULL);
    assert_watts(256);
    set_power9(1); /* counters that never move */
    open_hwmon(NULL);
    assert_watts(256);
    fixture_write("", HWMON "0/power1_input");
    assert_true(isnan(power_read_joules(power)));
}

UNIT_TEST(a_gpu_is_never_chosen)
{
    set_watts(0, "amdgpu", 1, "PPT", 90);
    set_watts(1, "BAT0", 1, "power1", 9);
    open_hwmon(NULL);
    assert_int_equal(power_source(power)->origin, ORIGIN_MISSING);
    set_watts(2, "ltc4215", 1, "power1", 45);
    open_hwmon(NULL);
    assert_true(power_source(power)->substitute);
    assert_watts(45);
    set_watts(3, "ina226", 1, "power1", 2);
    open_hwmon(NULL);
    assert_int_equal(power_source(power)->origin, ORIGIN_MISSING);
    assert_contains(power_fix(power), "--power");
    set_rapl(1, 1, 1);
    open_hwmon(NULL);
    assert_contains(power_source(power)->note, "RAPL");
    open_hwmon("PPT");
    assert_watts(90);
}

static bool enter_user_namespace(void)
{
    char user[32], group[32];
    text_format(user, sizeof user, "0 %u 1", geteuid());
    text_format(group, sizeof group, "0 %u 1", getegid());
    return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && file_write(user, "/proc/self/uid_map") &&
           file_write("deny", "/proc/self/setgroups") && file_write(group, "/proc/self/gid_map");
}

int main(void)
{
    own_mounts = (unshare(CLONE_NEWNS) == 0 || enter_user_namespace()) &&
                 mount("none", "/", "none", MS_REC | MS_PRIVATE, NULL) == 0;
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(rapl_sums_the_packages_and_unwraps_each),
        FIXTURE_TEST(a_counter_that_is_stuck_or_reset_measures_nothing),
        FIXTURE_TEST(sensors_can_be_chosen_by_name),
        FIXTURE_TEST(absence_comes_with_a_reason_and_a_fix),
        FIXTURE_TEST(rapl_that_only_root_may_read_is_missing),
        FIXTURE_TEST(power9_counts_only_its_chips),
        FIXTURE_TEST(power_readings_stand_in_for_counters),
        FIXTURE_TEST(a_gpu_is_never_chosen),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    power_close(power);
    return failed;
}
