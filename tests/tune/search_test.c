/* The search on made-up curves of every shape that a real job has, with seeded noise. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/tune/simulation.h"
#include "tests/unit.h"

enum { THREADS, SECOND, SEEDS = 40, CANDIDATES_MAX = 176 };

static double counting[CANDIDATES_MAX];
static bool bends[CANDIDATES_MAX];
static SearchPoint landmarks[3];
static SimulatedSearch simulated;

static int threads_of(const SearchPoint *point)
{
    return point->at[THREADS] + 1;
}

/* Thread counts from 1, with a bend at half, starting from the most. */
static Landscape threads_up_to(int most, double (*value)(const Landscape *, const SearchPoint *))
{
    for (int i = 0; i < CANDIDATES_MAX; i++) {
        counting[i] = i + 1;
        bends[i] = i + 1 == most / 2;
    }
    landmarks[0] = (SearchPoint){{most - 1}};
    SearchProblem problem = {.space = {{{most, counting, .bends = bends}}, .axis_count = 1},
                             .landmarks = landmarks,
                             .landmark_count = 1,
                             .baseline = landmarks,
                             .thrift_axis = THREADS,
                             .tolerance = 0.03,
                             .stops_early = true};
    return (Landscape){problem, value, .noise = 0.02};
}

static const double smt_levels[] = {1, 2, 4};

static int cores_of(const SearchSpace *space)
{
    return space->axes[THREADS].count / 4;
}

static bool fits_machine(const SearchPoint *point, const void *cores)
{
    return threads_of(point) <= *(const int *)cores * smt_levels[point->at[SECOND]];
}

/* An SMT4 machine. `speeds` has a core's throughput with 0 to 4 threads on it. */
static double smt_seconds(const Landscape *self, const SearchPoint *point)
{
    const double *speeds = self->data;
    int cores = cores_of(&self->problem.space), threads = threads_of(point);
    int each = threads / cores, fuller = threads % cores;
    double speed = (cores - fuller) * speeds[each] + (fuller ? fuller * speeds[each + 1] : 0);
    return speeds[5] + 1 / speed + speeds[6] * threads;
}

static Landscape smt4_machine(int core_count, const double speeds_serial_and_locking[7])
{
    static int cores;
    cores = core_count;
    Landscape landscape = threads_up_to(4 * cores, smt_seconds);
    SearchSpace *space = &landscape.problem.space;
    space->axes[space->axis_count++] = (SearchAxis){3, .numbers = smt_levels};
    space->is_valid = fits_machine;
    space->context = &cores;
    bends[cores - 1] = true;
    for (int i = 0; i < 3; i++)
        landmarks[i] = (SearchPoint){{(4 >> i) * cores - 1, 2 - i}};
    landscape.problem.landmark_count = 3;
    landscape.data = speeds_serial_and_locking;
    return landscape;
}

static void expect_score(Landscape landscape, double least_hit_rate, double most_cost)
{
    SearchScore score = score_searches(&landscape, SEEDS);
    printf("hits %.0f%%, cost %.1f\n", 100 * score.hit_rate, score.cost);
    assert_true(score.hit_rate >= least_hit_rate);
    assert_true(score.cost <= most_cost);
}

/* 1.46, 0.97 and 0.70 s at SMT1, 2 and 4, as measured on an eight-core POWER9. */
static const double power9[7] = {0, 1, 1.46 / 0.97, 1.8, 1.46 / 0.70};

UNIT_TEST(smt_that_helps)
{
    expect_score(smt4_machine(8, power9), 0.97, 15);
}

UNIT_TEST(smt_that_hurts)
{
    expect_score(smt4_machine(8, (double[7]){0, 1, 0.9, 0.8, 0.7}), 0.97, 22);
    expect_score(smt4_machine(8, (double[7]){0, 1, 1.3, 1.15, 1}), 0.97, 18);
}

UNIT_TEST(a_machine_of_176_threads)
{
    expect_score(smt4_machine(44, power9), 0.97, 18);
    expect_score(smt4_machine(44, (double[7]){0, 1, 1.5, 1.8, 2.1, 0.01, 0.0016}), 0.95, 45);
}

/* As xz behaves: one thread does not care for the block size, but large blocks leave a second idle.
 * `data` has the times on two threads. */
static double compressor(const Landscape *self, const SearchPoint *point)
{
    return threads_of(point) == 1 ? 0.6 : ((const double *)self->data)[point->at[SECOND]];
}

UNIT_TEST(a_param_that_matters_only_with_enough_threads)
{
    static const double blocks[] = {256, 512, 1024, 2048, 4096, 8192};
    static const double times[][6] = {{0.306, 0.307, 0.308, 0.306, 0.39, 0.42},
                                      {0.30, 0.32, 0.34, 0.37, 0.40, 0.43},
                                      {0.40, 0.34, 0.30, 0.35, 0.41, 0.42},
                                      {0.31, 0.31, 0.31, 0.36, 0.6, 0.6}};
    for (int i = 0; i < 4; i++) {
        Landscape landscape = threads_up_to(2, compressor);
        SearchSpace *space = &landscape.problem.space;
        space->axes[space->axis_count++] = (SearchAxis){6, blocks, .is_unfamiliar = true};
        landmarks[0].at[SECOND] = 5;
        landscape.data = times[i];
        expect_score(landscape, 0.95, 20);
    }
}

static double cliff_after_12(const Landscape *self, const SearchPoint *point)
{
    (void)self;
    return threads_of(point) <= 12 ? 12.0 / threads_of(point) : 3;
}

UNIT_TEST(a_cliff_is_found_at_a_bend_or_not)
{
    expect_score(threads_up_to(24, cliff_after_12), 0.97, 15);
    expect_score(threads_up_to(32, cliff_after_12), 0.9, 27);
}

static double amdahl(const Landscape *self, const SearchPoint *point)
{
    (void)self;
    return 0.01 + 1.0 / threads_of(point);
}

static double best_at_11(const Landscape *self, const SearchPoint *point)
{
    (void)self;
    return 1.0 / threads_of(point) + threads_of(point) / 121.0;
}

UNIT_TEST(ten_percent_noise)
{
    Landscape landscape = smt4_machine(8, power9);
    landscape.noise = 0.1;
    expect_score(landscape, 0.85, 35);
    landscape = threads_up_to(32, best_at_11);
    landscape.noise = 0.1;
    expect_score(landscape, 0.8, 40);
}

UNIT_TEST(a_cold_first_run_costs_only_itself)
{
    for (int i = 0; i < 4; i++) {
        Landscape landscape = threads_up_to(32, amdahl);
        landscape.cold_factor = (double[]){1.1, 1.3, 2, 5}[i];
        expect_score(landscape, 0.95, 15 + landscape.cold_factor);
    }
}

UNIT_TEST(some_runs_are_disturbed)
{
    Landscape landscape = threads_up_to(32, best_at_11);
    landscape.spike_rate = 0.05;
    expect_score(landscape, 0.85, 22);
    landscape.value = amdahl;
    expect_score(landscape, 0.9, 20);
}

UNIT_TEST(no_setting_loses_on_a_run_that_was_flagged)
{
    Landscape landscape = threads_up_to(24, cliff_after_12);
    landscape.disturbed_run = 2; /* of 12 threads */
    expect_score(landscape, 0.97, 20);
    landscape = threads_up_to(32, best_at_11);
    landscape.disturbed_run = 2;
    expect_score(landscape, 0.95, 20);
}

static double crashes_above_21(const Landscape *self, const SearchPoint *point)
{
    return threads_of(point) > 21 ? NAN : amdahl(self, point);
}

static double needs_an_even_count(const Landscape *self, const SearchPoint *point)
{
    return threads_of(point) % 2 ? NAN : amdahl(self, point);
}

static double always_crashes(const Landscape *self, const SearchPoint *point)
{
    (void)self, (void)point;
    return NAN;
}

UNIT_TEST(settings_that_crash)
{
    expect_score(threads_up_to(32, crashes_above_21), 0.97, 15);
    expect_score(threads_up_to(176, crashes_above_21), 0.97, 20);
    expect_score(threads_up_to(32, needs_an_even_count), 0.97, 15);
    Landscape broken = threads_up_to(176, always_crashes);
    simulate_search(&broken, 1, &simulated);
    assert_false(simulated.last.has_leader);
    assert_in_range(simulated.run_count, 2, 8);
}

static double at_most_9_threads(const SearchPoint *point)
{
    return threads_of(point) / 9.0;
}

static double from_34_to_36_threads(const SearchPoint *point)
{
    return 0.95 + abs(threads_of(point) - 35) / 30.0;
}

static double never_met(const SearchPoint *point)
{
    return 1.0 + threads_of(point);
}

UNIT_TEST(a_requirement_rules_settings_out)
{
    Landscape landscape = threads_up_to(48, amdahl);
    landscape.shortfall = at_most_9_threads;
    expect_score(landscape, 0.97, 15);
    landscape = threads_up_to(176, amdahl);
    landscape.shortfall = from_34_to_36_threads;
    expect_score(landscape, 0.9, 25);
    landscape.shortfall = never_met;
    simulate_search(&landscape, 1, &simulated);
    assert_false(simulated.last.has_leader);
    assert_in_range(simulated.run_count, 4, 16);
}

static double rate(const Landscape *self, const SearchPoint *point)
{
    return 1000 / best_at_11(self, point);
}

static double negative_figure(const Landscape *self, const SearchPoint *point)
{
    return -rate(self, point);
}

static double ten_seconds(const Landscape *self, const SearchPoint *point)
{
    (void)self, (void)point;
    return 10;
}

UNIT_TEST(a_figure_of_the_job)
{
    Landscape landscape = threads_up_to(48, rate);
    landscape.seconds = ten_seconds;
    landscape.problem.stops_early = false;
    landscape.problem.maximise = true;
    expect_score(landscape, 0.95, 20);
    landscape.value = negative_figure;
    landscape.problem.maximise = false;
    expect_score(landscape, 0.95, 20);
}

/* The third method is the fastest, but only with fewer threads than suit the first. */
static double methods(const Landscape *self, const SearchPoint *point)
{
    double seconds[] = {amdahl(self, point), 2 * amdahl(self, point),
                        0.19 * best_at_11(self, point), 1.1 * amdahl(self, point)};
    return seconds[point->at[SECOND]];
}

UNIT_TEST(words_have_no_order)
{
    Landscape landscape = threads_up_to(32, methods);
    landscape.problem.space.axes[landscape.problem.space.axis_count++] = (SearchAxis){.count = 4};
    expect_score(landscape, 0.95, 30);
}

static double flat_from_8(const Landscape *self, const SearchPoint *point)
{
    (void)self;
    return fmax(1, 8.0 / threads_of(point));
}

UNIT_TEST(the_start_of_a_plateau_is_tried)
{
    Landscape landscape = threads_up_to(48, flat_from_8);
    landscape.noise = 0.005;
    for (unsigned seed = 1; seed <= 10; seed++) {
        simulate_search(&landscape, seed, &simulated);
        int fewest = 48;
        for (const SearchRun *run = simulated.runs; run < simulated.runs + simulated.run_count;
             run++)
            if (run->value < 1.03 && threads_of(&run->point) < fewest)
                fewest = threads_of(&run->point);
        assert_int_equal(fewest, 8);
    }
}

UNIT_TEST(every_search_is_valid_and_ends_confirmed)
{
    Landscape landscape = smt4_machine(6, (double[7]){0, 1, 1.1, 1.1, 1.1, 0.1});
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        landscape.noise = 0.004 * seed;
        landscape.problem.stops_early = seed % 2;
        simulate_search(&landscape, seed, &simulated);
        assert_true(simulated.run_count <= search_run_limit(&landscape.problem));
        const SearchRun *last_confirming = NULL;
        for (const SearchRun *run = simulated.runs; run < simulated.runs + simulated.run_count;
             run++) {
            assert_true(search_space_allows(&landscape.problem.space, &run->point));
            assert_true(run->outcome == SEARCH_MEASURED || (seed % 2 && !run->confirming));
            last_confirming = run->confirming ? run : last_confirming;
        }
        assert_true(last_confirming &&
                    search_point_equal(&last_confirming->point, &simulated.last.leader));
    }
}

static double size_unless_huge(const Landscape *self, const SearchPoint *point)
{
    double size = self->problem.space.axes[0].numbers[point->at[0]];
    return size < 9 ? size : NAN;
}

static void the_search_goes_on_away_from_a_failed_start(void **state)
{
    (void)state;
    static const double sizes[] = {0.1, 0.2, 9};
    Landscape landscape = threads_up_to(3, size_unless_huge);
    landscape.problem.space.axes[0] = (SearchAxis){3, .numbers = sizes};
    landscape.problem.thrift_axis = -1;
    assert_true(score_searches(&landscape, SEEDS).hit_rate == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smt_that_helps),
        cmocka_unit_test(smt_that_hurts),
        cmocka_unit_test(a_machine_of_176_threads),
        cmocka_unit_test(a_param_that_matters_only_with_enough_threads),
        cmocka_unit_test(a_cliff_is_found_at_a_bend_or_not),
        cmocka_unit_test(ten_percent_noise),
        cmocka_unit_test(a_cold_first_run_costs_only_itself),
        cmocka_unit_test(some_runs_are_disturbed),
        cmocka_unit_test(no_setting_loses_on_a_run_that_was_flagged),
        cmocka_unit_test(settings_that_crash),
        cmocka_unit_test(the_search_goes_on_away_from_a_failed_start),
        cmocka_unit_test(a_requirement_rules_settings_out),
        cmocka_unit_test(a_figure_of_the_job),
        cmocka_unit_test(words_have_no_order),
        cmocka_unit_test(the_start_of_a_plateau_is_tried),
        cmocka_unit_test(every_search_is_valid_and_ends_confirmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
