#include "tests/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "session/playback.h"
#include "session/replayer.h"
#include "tests/report/synthetic.h"

static const SyntheticShape small = {.cores = 2, .runs = 5, .ticks = 16};
static Error error;

static void assert_ok(bool ok)
{
    if (!ok)
        fail_msg("%s", error.message);
}

static void assert_at(const Snapshot *snapshot, SyntheticShape shape, int run, int tick)
{
    assert_int_equal(snapshot->sample.run, run);
    assert_near(snapshot->sample.time_s, tick * SYNTHETIC_INTERVAL_S, 0);
    assert_true(snapshot->synthetic);
    assert_int_equal(snapshot->topology->present_count, 4 * shape.cores);
    assert_int_equal(snapshot->topology->online_count, synthetic_smt(run) * shape.cores);
    for (int cpu = 0; cpu < 4 * shape.cores; cpu++)
        if (snapshot->topology->cpus[cpu].online)
            assert_near(snapshot->sample.cpu[cpu].of[METRIC_CYCLES],
                        synthetic_cycles(run, tick, cpu), 0);
    if (snapshot->replay.ended)
        return;
    assert_near(snapshot->run.figures.total.of[METRIC_JOULES], 10 * tick, 0);
    assert_int_equal(snapshot->runs.count, run - 1);
    unsigned long played = (unsigned long)(run - 1) * shape.ticks + tick;
    assert_int_equal(snapshot->history.added, played);
}

static void play_through(SyntheticShape shape)
{
    Playback playback;
    assert_ok(playback_open(&playback, "a.csv", &error));
    for (int run = 1; run <= shape.runs; run++) {
        for (int tick = 1; tick <= shape.ticks; tick++) {
            assert_false(playback.snapshot->replay.ended);
            assert_at(playback.snapshot, shape, run, tick);
            assert_ok(playback_step(&playback, &error));
        }
    }
    assert_true(playback.snapshot->replay.ended);
    assert_int_equal(playback.snapshot->runs.count, shape.runs);
    assert_near(playback.snapshot->run.figures.total.of[METRIC_JOULES], 10 * shape.ticks, 0);
    playback_close(&playback);
}

UNIT_TEST(plays_2048_threads_that_come_and_go)
{
    SyntheticShape wide = {.cores = 512, .runs = 4, .ticks = 2};
    assert_true(synthetic_write("a.csv", wide));
    play_through(wide);
}

UNIT_TEST(plays_the_samples_alone)
{
    assert_true(synthetic_write("a.csv", small));
    assert_int_equal(remove("a.runs.csv"), 0);
    play_through(small);
}

UNIT_TEST(any_seek_shows_what_playing_would)
{
    assert_true(synthetic_write("a.csv", small));
    Driver *driver = replayer_open("a.csv", &(ReplayOptions){.speed = 1, .paused = true}, &error);
    assert_ok(driver);
    uint64_t seed = 5;
    for (int i = 0, tick = 1, last = small.runs * small.ticks; i < 200; i++) {
        int seconds = (int)(random_next(&seed) % 11) - 5;
        assert_ok(driver->command(driver, (Command){COMMAND_REPLAY_SEEK, seconds}, &error));
        int wanted = tick + 8 * seconds;
        tick = wanted < 1 ? 1 : wanted > last ? last : wanted;
        int run = (tick - 1) / small.ticks + 1;
        assert_int_equal(driver->snapshot->replay.ended, wanted > last);
        assert_at(driver->snapshot, small, run, (tick - 1) % small.ticks + 1);
        assert_int_equal(driver->snapshot->regions.count, 1);
        assert_int_equal(driver->snapshot->regions.items[0].calls, run);
    }
    replayer_close(driver);
}

UNIT_TEST(options_and_keys)
{
    assert_true(synthetic_write("a.csv", small));
    assert_null(replayer_open("a.csv", &(ReplayOptions){.run = 6, .speed = 1}, &error));
    assert_non_null(strstr(error.message, "no samples of run 6"));
    Driver *driver = replayer_open("a.csv", &(ReplayOptions){2, 2.5, 1, .paused = true}, &error);
    assert_ok(driver);
    const Snapshot *snapshot = driver->snapshot;
    assert_at(snapshot, small, 3, 4);
    assert_true(isinf(driver->deadline));
    assert_ok(driver->command(driver, (Command){COMMAND_REPLAY_SEEK_RUN, -2}, &error));
    assert_at(snapshot, small, 1, 1);
    assert_ok(driver->command(driver, (Command){COMMAND_REPLAY_SEEK_RUN, 3}, &error));
    assert_at(snapshot, small, 4, 1);
    assert_ok(driver->command(driver, (Command){.kind = COMMAND_RUN}, &error));
    assert_non_null(strstr(snapshot->notice, "replay"));

    assert_ok(driver->command(driver, (Command){COMMAND_REPLAY_SPEED, 6}, &error));
    double start = clock_seconds();
    assert_ok(driver->command(driver, (Command){.kind = COMMAND_REPLAY_PAUSE}, &error));
    while (!snapshot->replay.ended) {
        usleep(1000);
        assert_ok(driver->tick(driver, &error));
    }
    assert_true(clock_seconds() - start >= 2 * small.ticks * SYNTHETIC_INTERVAL_S / 64);
    assert_ok(driver->command(driver, (Command){.kind = COMMAND_REPLAY_PAUSE}, &error));
    assert_at(snapshot, small, 1, 1);
    replayer_close(driver);
}

UNIT_TEST(a_tick_that_is_cut_off_is_never_shown)
{
    assert_true(synthetic_write("a.csv", small));
    struct stat status;
    assert_int_equal(stat("a.csv", &status), 0);
    for (off_t cut = 20; cut < 400; cut += 7) {
        assert_int_equal(truncate("a.csv", status.st_size - cut), 0);
        Driver *driver = replayer_open("a.csv", &(ReplayOptions){.at_s = 99, .speed = 1}, &error);
        assert_ok(driver);
        assert_true(driver->snapshot->replay.ended);
        assert_at(driver->snapshot, small, small.runs, small.ticks - 1);
        replayer_close(driver);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_2048_threads_that_come_and_go),
        cmocka_unit_test(plays_the_samples_alone),
        cmocka_unit_test(any_seek_shows_what_playing_would),
        cmocka_unit_test(options_and_keys),
        cmocka_unit_test(a_tick_that_is_cut_off_is_never_shown),
    };
    char folder[] = "replay-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    remove("a.csv");
    remove("a.runs.csv");
    remove("a.regions.csv");
    return failed || chdir("..") != 0 || rmdir(folder) != 0;
}
