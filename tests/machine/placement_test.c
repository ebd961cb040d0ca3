#include <ctype.h>
#include <string.h>

#include "control/placement.h"
#include "tests/machine/fixture.h"

static Topology topology;
static Error error;
static Setting setting;

/* A character for each CPU in both: its core or '?'; and '+' usable, '-' offline or 'x' barred. */
static void build(const char *cores, const char *states)
{
    topology_free(&topology);
    topology_init(&topology, (int)strlen(cores));
    for (int cpu = 0; cores[cpu]; cpu++)
        topology.cpus[cpu] = (Cpu){.present = true,
                                   .online = states[cpu] != '-',
                                   .allowed = states[cpu] != 'x',
                                   .core = isdigit(cores[cpu]) ? cores[cpu] - '0' : UNKNOWN};
    topology_index(&topology);
}

/* The CPUs chosen, or the refusal. */
static const char *place(int smt, int threads, Pin pin)
{
    static char text[256];
    CpuSet cpus;
    setting = (Setting){.smt = smt, .threads = threads, .pin = pin};
    return placement_choose(&topology, &setting, &cpus, &error)
               ? cpuset_format(&cpus, text, sizeof text)
               : error.message;
}

UNIT_TEST(a_level_takes_the_first_threads_of_each_core)
{
    build("00001111", "++++++++");
    assert_string_equal(place(1, 0, PIN_NONE), "0,4");
    assert_string_equal(place(2, 0, PIN_NONE), "0-1,4-5");
    assert_int_equal(setting.threads, 4);
    assert_string_equal(place(0, 3, PIN_NONE), "0-7");
    assert_int_equal(setting.smt, 4);
    assert_int_equal(setting.threads, 3);
    build("01230123", "x+++++-+");
    assert_string_equal(place(1, 0, PIN_NONE), "1-4");
}

UNIT_TEST(spread_and_compact)
{
    build("00001111", "++++++++");
    assert_string_equal(place(4, 3, PIN_SPREAD), "0-1,4");
    assert_string_equal(place(4, 5, PIN_COMPACT), "0-4");
    assert_string_equal(place(2, 3, PIN_COMPACT), "0-1,4");
    assert_string_equal(place(2, 99, PIN_SPREAD), "0-1,4-5");
    assert_int_equal(setting.threads, 99);
}

UNIT_TEST(the_level_found_is_the_one_that_the_job_gets)
{
    build("001123", "++++++");
    assert_string_equal(place(0, 0, PIN_NONE), "0-5");
    assert_int_equal(setting.smt, 2);
    build("00001111", "++++++--");
    assert_string_equal(place(0, 0, PIN_NONE), "0-5");
    assert_int_equal(setting.smt, 0);
    build("001?", "+++-");
    assert_string_equal(place(0, 0, PIN_NONE), "0-2");
    assert_int_equal(setting.smt, 0);
    build("00001111", "+xxx+xxx");
    assert_string_equal(place(0, 0, PIN_NONE), "0,4");
    assert_int_equal(setting.smt, 1);
}

UNIT_TEST(refusals_give_the_reason)
{
    build("01", "++");
    assert_contains(place(2, 0, PIN_NONE), "one thread per core");
    assert_false(placement_check(&topology, 2, SMT_HOTPLUG, &error));
    build("00001111", "+---+---");
    assert_contains(place(8, 0, PIN_NONE), "4 threads per core");
    assert_contains(place(2, 0, PIN_NONE), "--smt-method hotplug");
    assert_true(placement_check(&topology, 4, SMT_HOTPLUG, &error));
    build("0101", "++xx");
    assert_contains(place(2, 0, PIN_NONE), "cpuset or affinity");
    build("01??", "++--");
    assert_true(placement_check(&topology, 2, SMT_HOTPLUG, &error));
    assert_false(placement_check(&topology, 4, SMT_HOTPLUG, &error));
    build("0101", "xx--");
    assert_contains(place(0, 0, PIN_NONE), "no CPU");
}

UNIT_TEST(random_machines_get_sound_placements)
{
    uint64_t seed = 4;
    int placed = 0;
    for (int round = 0; round < 2000; round++) {
        char cores[17] = "", states[17] = "";
        int usable[4] = {0}, taken[4] = {0}, room = 0;
        for (int cpu = 0; cpu < 16; cpu++) {
            cores[cpu] = (char)('0' + random_next(&seed) % 4);
            states[cpu] = "+++-x"[random_next(&seed) % 5];
            usable[cores[cpu] - '0'] += states[cpu] == '+';
        }
        build(cores, states);
        int smt = 1 + (int)(random_next(&seed) % 4), threads = 1 + (int)(random_next(&seed) % 12);
        Pin pin = round % 2 ? PIN_SPREAD : PIN_COMPACT;
        CpuSet cpus;
        if (!cpuset_parse(&cpus, place(smt, threads, pin)))
            continue;
        placed++;
        cpuset_for_each (cpu, &cpus) {
            assert_int_equal(states[cpu], '+');
            taken[cores[cpu] - '0']++;
        }
        for (int core = 0; core < 4; core++) {
            int most = usable[core] < smt ? usable[core] : smt;
            room += most;
            assert_true(taken[core] <= most);
            for (int other = 0; other < 4 && taken[core] < most; other++)
                assert_true(pin == PIN_SPREAD ? taken[other] <= taken[core] + 1
                                              : other <= core || taken[other] == 0);
        }
        assert_int_equal(cpuset_count(&cpus), threads < room ? threads : room);
    }
    assert_true(placed > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_takes_the_first_threads_of_each_core),
        cmocka_unit_test(spread_and_compact),
        cmocka_unit_test(the_level_found_is_the_one_that_the_job_gets),
        cmocka_unit_test(refusals_give_the_reason),
        cmocka_unit_test(random_machines_get_sound_placements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
