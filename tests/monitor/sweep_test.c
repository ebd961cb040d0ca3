#include "session/suggest.h"
#include "session/sweep.h"
#include "tests/unit.h"

UNIT_TEST(a_steady_drift_cancels_and_switches_are_few)
{
    Options options = {.lists[DIMENSION_SMT] = {(int[]){1, 2, 4}, 3, true},
                       .lists[DIMENSION_THREADS] = {(int[]){1, 2, 3, 4, 5}, 5, true},
                       .repeat = 10};
    Sweep sweep;
    Error error;
    assert_true(sweep_plan(&sweep, &options, &error));
    assert_true(isnan(sweep_seconds_left(&sweep)));
    int places[5][6] = {0}, switches = 0, smt = 1;
    bool warmup;
    for (const Setting *setting; (setting = sweep_next(&sweep, &warmup));) {
        places[setting->smt][setting->threads] += sweep.done;
        switches += setting->smt != smt;
        smt = setting->smt;
        sweep_finish_run(&sweep, setting->threads);
        if (sweep.done == 15)
            assert_near(sweep_seconds_left(&sweep), 9 * 3 * (1 + 2 + 3 + 4 + 5), 1e-9);
    }
    assert_int_equal(sweep.done, 150);
    assert_int_equal(switches, 10 * 2);
    for (smt = 1; smt <= 4; smt *= 2)
        for (int threads = 1; threads <= 5; threads++)
            assert_int_equal(places[smt][threads], 149 * 10 / 2);
    sweep_free(&sweep);
}

static void expect_suggested(int width, bool thorough, const int (*expected)[2], int count)
{
    Topology topology;
    Setting settings[SUGGESTIONS_MAX];
    topology_init(&topology, 8 * width);
    for (int cpu = 0; cpu < 8 * width; cpu++)
        topology.cpus[cpu] =
            (Cpu){.present = true, .online = true, .allowed = true, .core = cpu / width};
    topology_index(&topology);
    assert_int_equal(suggest_settings(&topology, &(Setting){0}, thorough, settings), count);
    for (int i = 0; i < count; i++) {
        Setting resolved = suggest_resolved(&topology, settings[i]);
        assert_int_equal(resolved.smt, expected[i][0]);
        assert_int_equal(resolved.threads, expected[i][1]);
    }
    topology_free(&topology);
}

UNIT_TEST(suggestions_suit_the_machine)
{
    expect_suggested(4, false, (const int[][2]){{1, 8}, {2, 16}, {4, 32}}, 3);
    expect_suggested(2, true, (const int[][2]){{1, 4}, {1, 8}, {2, 8}, {2, 16}}, 4);
    expect_suggested(1, false, (const int[][2]){{1, 1}, {1, 2}, {1, 4}, {1, 8}}, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_drift_cancels_and_switches_are_few),
        cmocka_unit_test(suggestions_suit_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
