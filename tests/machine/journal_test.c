/* The journal, and the settings that can be saved and put back under a made-up root. Hotplug itself
 * is tested in tests/guest. */
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "control/cpusets.h"
#include "control/frequency.h"
#include "probe/topology_probe.h"
#include "tests/machine/fixture.h"

#define POLICY SYS_CPU "/cpufreq/policy"

static Journal journal;
static Error error;

static void start_journal(void)
{
    static char file[PATH_MAX];
    journal_free(&journal);
    journal.file = text_format(file, sizeof file, "%s/journal", fixture_root);
}

/* As the guardian would see it. */
static bool reload_journal(void)
{
    start_journal();
    return journal_load(&journal, &error);
}

static const CpuSet *cpus(const char *list)
{
    static CpuSet set;
    assert_true(cpuset_parse(&set, list));
    return &set;
}

static void add_policy(int number, int cap_khz)
{
    fixture_write_number(2166000, POLICY "%d/cpuinfo_min_freq", number);
    fixture_write_number(3800000, POLICY "%d/cpuinfo_max_freq", number);
    fixture_write_number(cap_khz, POLICY "%d/scaling_max_freq", number);
}

UNIT_TEST(each_policy_gets_its_own_cap_back)
{
    start_journal();
    add_policy(0, 3800000);
    add_policy(4, 3300000);
    assert_true(frequency_cap(&journal, fixture_root, 3050000, &error));
    assert_true(frequency_cap(&journal, fixture_root, 2500000, &error));
    assert_string_equal(fixture_read(POLICY "0/scaling_max_freq"), "2500000");
    assert_string_equal(fixture_read(POLICY "4/scaling_max_freq"), "2500000");
    assert_true(reload_journal());
    assert_true(frequency_restore(&journal, &error));
    assert_string_equal(fixture_read(POLICY "0/scaling_max_freq"), "3800000");
    assert_string_equal(fixture_read(POLICY "4/scaling_max_freq"), "3300000");
}

/* While heat holds a policy at 2.5 GHz, a request for no limit reads back as that. */
static bool hot;
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(write) __real_write, __wrap_write;
ssize_t __wrap_write(int fd, const void *bytes, size_t size)
{
    bool limited = hot && size == 10 && memcmp(bytes, "2147483647", size) == 0;
    return __real_write(fd, limited ? "2500000   " : bytes, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

UNIT_TEST(a_passing_limit_is_not_made_to_last)
{
    start_journal();
    add_policy(0, 2500000);
    hot = true;
    assert_true(frequency_cap(&journal, fixture_root, 2200000, &error));
    hot = false;
    assert_true(reload_journal() && frequency_restore(&journal, &error));
    assert_string_equal(fixture_read(POLICY "0/scaling_max_freq"), "2147483647");
}

UNIT_TEST(boost_cannot_escape_a_cap)
{
    static const char boost[] = SYS_CPU "/cpufreq/boost";
    start_journal();
    add_policy(0, 3400000);
    fixture_write("acpi-cpufreq", POLICY "0/scaling_driver");
    fixture_write("3400000 2800000 2200000 ", POLICY "0/scaling_available_frequencies");
    assert_int_equal(frequency_step(fixture_root, 3600000), 3400000);
    assert_int_equal(frequency_step(fixture_root, 3000000), 2800000);
    assert_int_equal(frequency_step(fixture_root, 3800000), 3800000);
    assert_false(frequency_cap(&journal, fixture_root, 3400000, &error));
    assert_contains(error.message, "boost cannot be turned off");
    fixture_write("1", boost);
    assert_true(frequency_cap(&journal, fixture_root, 2800000, &error));
    assert_string_equal(fixture_read(boost), "1");
    assert_true(frequency_cap(&journal, fixture_root, 3400000, &error));
    assert_string_equal(fixture_read(boost), "0");
    assert_true(reload_journal() && frequency_restore(&journal, &error));
    assert_string_equal(fixture_read(boost), "1");
}

UNIT_TEST(a_cap_must_be_one_that_the_machine_has)
{
    assert_false(frequency_check(fixture_root, 3000000, &error));
    assert_contains(error.message, "no cpufreq driver");
    add_policy(0, 3800000);
    assert_true(frequency_check(fixture_root, 3000000, &error));
    assert_false(frequency_check(fixture_root, 2000000, &error));
    assert_false(frequency_check(fixture_root, 30500000, &error));
    assert_contains(error.message, "2.166 to 3.8 GHz");
}

UNIT_TEST(nothing_changes_unless_the_journal_has_it)
{
    journal_free(&journal);
    journal.file = "/dev/full";
    add_policy(0, 3800000);
    assert_false(frequency_cap(&journal, fixture_root, 3050000, &error));
    assert_string_equal(fixture_read(POLICY "0/scaling_max_freq"), "3800000");
}

UNIT_TEST(a_cut_journal_is_read_and_a_damaged_one_refused)
{
    fixture_write("online\t0-3,8\t/a b\tc\ncap\t100\t/d", "/journal");
    assert_true(reload_journal());
    assert_int_equal(journal.count, 2);
    assert_int_equal(truncate(journal.file, 26), 0);
    assert_true(reload_journal());
    assert_int_equal(journal.count, 1);
    assert_string_equal(journal_find(&journal, SAVED_ONLINE)->value, "0-3,8");
    assert_string_equal(journal_find(&journal, SAVED_ONLINE)->path, "/a b\tc");
    fixture_write("cap\t100\t/d\nnonsense", "/journal");
    assert_false(reload_journal());
    assert_contains(error.message, "line 2");
}

UNIT_TEST(cpusets_regain_the_cpus_that_return)
{
    start_journal();
    fixture_write("none /unified cgroup2 rw 0 0\nnone /c\\040g cgroup rw,cpuset 0 0",
                  "/proc/mounts");
    fixture_write("0-7", "/c g/docker/cpuset.cpus");
    fixture_write("2-5", "/c g/docker/web/cpuset.cpus");
    fixture_write("812", "/c g/docker/web/tasks");
    assert_false(cpusets_save(&journal, fixture_root, cpus("0-1"), &error));
    assert_contains(error.message, "docker/web");
    assert_true(cpusets_save(&journal, fixture_root, cpus("0,4"), &error));
    fixture_write("0,4", "/c g/docker/cpuset.cpus");
    fixture_write("4", "/c g/docker/web/cpuset.cpus");
    assert_true(reload_journal());
    assert_true(cpusets_restore(&journal, cpus("0-1,4-5"), &error));
    assert_string_equal(fixture_read("/c g/docker/web/cpuset.cpus"), "4-5");
    assert_true(cpusets_restore(&journal, cpus("0-7"), &error));
    assert_string_equal(fixture_read("/c g/docker/cpuset.cpus"), "0-7");
    assert_string_equal(fixture_read("/c g/docker/web/cpuset.cpus"), "2-5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_policy_gets_its_own_cap_back),
        FIXTURE_TEST(a_passing_limit_is_not_made_to_last),
        FIXTURE_TEST(boost_cannot_escape_a_cap),
        FIXTURE_TEST(a_cap_must_be_one_that_the_machine_has),
        FIXTURE_TEST(nothing_changes_unless_the_journal_has_it),
        FIXTURE_TEST(a_cut_journal_is_read_and_a_damaged_one_refused),
        FIXTURE_TEST(cpusets_regain_the_cpus_that_return),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
