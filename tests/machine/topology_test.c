#include <sched.h>

#include "base/text.h"
#include "probe/topology_probe.h"
#include "tests/machine/fixture.h"

static Topology topology;
static Error error;

/* Eight CPUs. As in the kernel, a CPU lists only those of its siblings that are online. */
static void set_online(const char *list, const int core_of[8])
{
    CpuSet online;
    assert_true(cpuset_parse(&online, list));
    fixture_write(list, SYS_CPU "/online");
    fixture_write("0-7", SYS_CPU "/present");
    fixture_write("0-11", SYS_CPU "/possible");
    cpuset_for_each (cpu, &online) {
        CpuSet siblings = {0};
        cpuset_for_each (other, &online)
            if (core_of[other] == core_of[cpu])
                cpuset_add(&siblings, other);
        char text[64];
        fixture_write(cpuset_format(&siblings, text, sizeof text),
                      SYS_CPU "/cpu%d/topology/thread_siblings_list", cpu);
        fixture_write("8", SYS_CPU "/cpu%d/topology/physical_package_id", cpu);
    }
    assert_true(topology.cpus ? topology_refresh(&topology, fixture_root, &error)
                              : topology_read(&topology, fixture_root, &error));
}

/* One character for each CPU. */
static const char *cores(void)
{
    static char text[9];
    for (int cpu = 0; cpu < 8; cpu++)
        text[cpu] =
            topology.cpus[cpu].core == UNKNOWN ? '?' : (char)('0' + topology.cpus[cpu].core);
    return text;
}

static const int x86[] = {0, 1, 2, 3, 0, 1, 2, 3}, power9[] = {0, 0, 0, 0, 1, 1, 1, 1};

UNIT_TEST(x86_siblings_are_learnt_as_they_come_online)
{
    set_online("0,2-3", x86);
    assert_string_equal(cores(), "0?12????");
    assert_int_equal(topology.cpu_limit, 12);
    assert_int_equal(topology.max_smt, 1);
    set_online("0-7", x86);
    assert_string_equal(cores(), "03120312");
    assert_int_equal(topology.smt, 2);
    set_online("0-3", x86);
    assert_string_equal(cores(), "03120312");
    assert_int_equal(topology.cpus[7].package, 8);
    assert_int_equal(topology.smt, 1);
    assert_int_equal(topology.max_smt, 2);
    set_online("0-4", x86);
    assert_int_equal(topology.smt, 0);
    topology_free(&topology);
}

UNIT_TEST(threads_first_seen_apart_become_one_core)
{
    set_online("0-1", x86);
    set_online("0,5-6", x86);
    assert_string_equal(cores(), "01???23?");
    set_online("0-7", x86);
    assert_string_equal(cores(), "01230123");
    assert_int_equal(topology.core_count, 4);
    topology_free(&topology);
}

UNIT_TEST(the_device_tree_names_the_offline_threads_of_power)
{
    fixture_write("processor\t: 4\ncpu\t\t: POWER9, altivec supported", "/proc/cpuinfo");
    fixture_write("4 threads of 4B", "/proc/device-tree/cpus/PowerPC,POWER9@0/%s",
                  "ibm,ppc-interrupt-server#s");
    set_online("4", power9);
    assert_string_equal(topology.model, "POWER9");
    assert_string_equal(cores(), "00001111");
    assert_int_equal(topology.max_smt, 4);
    assert_int_equal(topology.smt, 1);
    assert_int_equal(topology.cpus[0].package, UNKNOWN);
    assert_int_equal(topology.cpus[7].package, 8);
    topology_free(&topology);
}

UNIT_TEST(the_cpuset_decides_on_cpus_that_come_online)
{
    fixture_write("0::/job/step", "/proc/self/cgroup");
    fixture_write("none /cg cgroup2 rw 0 0", "/proc/mounts");
    fixture_write("0-1", "/cg/job/cpuset.cpus.effective");
    set_online("0-3", x86);
    fixture_write("0-1,4-5", "/cg/job/cpuset.cpus.effective");
    set_online("0-7", x86);
    for (int cpu = 0; cpu < 8; cpu++)
        assert_int_equal(topology.cpus[cpu].allowed, cpu % 4 < 2);
    topology_free(&topology);
}

UNIT_TEST(this_machine_allows_only_the_affinity)
{
    CpuSet before, one = {0};
    assert_int_equal(sched_getaffinity(0, sizeof before, (cpu_set_t *)&before), 0);
    cpuset_add(&one, cpuset_next(&before, -1));
    assert_int_equal(sched_setaffinity(0, sizeof one, (cpu_set_t *)&one), 0);
    assert_true(topology_read(&topology, "", &error));
    assert_int_equal(sched_setaffinity(0, sizeof before, (cpu_set_t *)&before), 0);
    for (int cpu = 0; cpu < topology.cpu_limit; cpu++)
        assert_int_equal(topology.cpus[cpu].online && topology.cpus[cpu].allowed,
                         cpuset_has(&one, cpu));
    topology_free(&topology);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(x86_siblings_are_learnt_as_they_come_online),
        FIXTURE_TEST(threads_first_seen_apart_become_one_core),
        FIXTURE_TEST(the_device_tree_names_the_offline_threads_of_power),
        FIXTURE_TEST(the_cpuset_decides_on_cpus_that_come_online),
        cmocka_unit_test(this_machine_allows_only_the_affinity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
