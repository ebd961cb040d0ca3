#include "tests/unit.h"

#include "analysis/study_list.h"
#include "base/memory.h"

static Run *add_run(RunList *runs, int smt, int threads, double seconds, double joules)
{
    Run run;
    run_clear(&run);
    run.setting = (Setting){.smt = smt, .threads = threads};
    run.elapsed_s = seconds;
    run.total.of[METRIC_JOULES] = joules;
    return run_list_append(runs, &run);
}

static double random_normal(uint64_t *seed)
{
    double radius = sqrt(-2 * log((double)((random_next(seed) >> 11) + 1) * 0x1p-53));
    return radius * cos(2 * M_PI * (double)(random_next(seed) >> 11) * 0x1p-53);
}

/* One and two degrees of freedom have closed forms; the rest are the usual tables' entries. */
UNIT_TEST(student_tail_is_right)
{
    for (int step = -12; step < 200; step++) {
        double t = step / 4.0;
        assert_near(student_tail(t, 1), 0.5 - atan(t) / M_PI, 1e-11);
        assert_near(student_tail(t, 2), 0.5 - t / (2 * sqrt(2 + t * t)), 1e-11);
    }
    assert_near(student_tail(2.262157, 9), 0.025, 1e-7);
    assert_near(student_tail(3.645959, 30), 0.0005, 1e-8);
    assert_near(student_tail(1.959964, 1e6), 0.025, 1e-6);
}

UNIT_TEST(summary_of_known_values)
{
    static const double values[] = {2, 4, 4, 4, NAN, 5, 5, 7, 9};
    Summary summary = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        summary_add(&summary, 1e12 + values[i]);
    summary_finish(&summary);
    assert_int_equal(summary.count, 8);
    assert_near(summary.mean, 1e12 + 5, 1e-3);
    assert_near(summary.max - summary.min, 7, 0);
    assert_near(summary.sd, sqrt(32.0 / 7), 1e-3);
    assert_near(summary.margin, 2.364624 * sqrt(32.0 / 7 / 8), 1e-3);
}

/* Variances 1 and 1 with one degree of freedom each give two; a constant leaves the other's. */
UNIT_TEST(welch_combines_degrees_of_freedom)
{
    assert_near(welch_test((Estimate){0, 1, 1}, (Estimate){2, 1, 1}), student_tail(M_SQRT2, 2),
                1e-9);
    assert_near(welch_test((Estimate){0, 0, 9}, (Estimate){4, 4, 3}), student_tail(2, 3), 1e-9);
}

UNIT_TEST(goals_can_differ)
{
    RunList runs = {0};
    add_run(&runs, 4, 32, 1.0, 200);
    add_run(&runs, 1, 8, 2.0, 100);
    add_run(&runs, 2, 16, 1.2, 120);
    add_run(&runs, 2, 8, 2.1, 150);
    add_run(&runs, 2, 8, 0.1, 1)->exit_status = 1;
    add_run(&runs, 2, 8, 0.1, 1)->flags = FLAG_WARMUP;
    StudyList studies;
    study_list_build(&studies, &runs);
    const Study *study = studies.items;
    assert_int_equal(study->group_count, 4);
    assert_int_equal(study->verdicts[GOAL_FASTEST].choice->setting.threads, 32);
    assert_int_equal(study->verdicts[GOAL_LEAST_ENERGY].choice->setting.threads, 8);
    const Group *balanced = study->verdicts[GOAL_BALANCED].choice;
    assert_ptr_equal(balanced, study_group(study, &runs.items[2].setting));
    assert_near(balanced->of[QUANTITY_DISTANCE].mean, 1.2, 1e-9);
    assert_near(balanced->of[QUANTITY_ENERGY_DELAY].mean, 144, 1e-9);
    assert_near(balanced->smt_gain_pct, 200.0 / 3, 1e-9);
    for (size_t i = 0; i < study->group_count; i++)
        assert_int_equal(study->groups[i].pareto, i != 1);
    study_list_free(&studies);
    run_list_free(&runs);
}

UNIT_TEST(different_jobs_and_hosts_stay_apart)
{
    RunList runs = {0};
    for (int i = 0; i < 10; i++) {
        Run run = *add_run(&runs, 1, 1, 1, NAN);
        runs.count--;
        run.host = i % 5 == 1 ? "b" : "a";
        run.command = i % 5 == 2 ? "y" : i % 5 == 4 ? "" : "x";
        run.flags = i % 5 == 3 ? FLAG_SYNTHETIC : 0;
        run.recording = i / 5;
        run_list_append(&runs, &run);
    }
    StudyList studies;
    study_list_build(&studies, &runs);
    assert_int_equal(studies.count, 6);
    for (size_t i = 0; i < runs.count; i++)
        assert_ptr_equal(study_of_run(&studies, &runs.items[i]),
                         &studies.items[i == 9 ? 5 : i % 5]);
    study_list_free(&studies);
    run_list_free(&runs);
}

typedef struct {
    int settings, repeats, trials;
    bool skewed, uneven;
    double lead; /* by which the first setting is truly faster than the equal rest */
} Scenario;

/* Shares of the trials, or of the intervals. */
typedef struct {
    double sole_winner, first_kept, covered;
} Outcome;

/* Noise has mean 0 and a spread of 3% or, when uneven, of 1.5% to 6%. */
static double noise(Scenario scenario, int setting, uint64_t *seed)
{
    double z = random_normal(seed), spread = scenario.uneven ? 0.015 * (1 + setting % 4) : 0.03;
    return spread * (scenario.skewed ? (exp(z / 2) - exp(0.125)) / 0.6039 : z);
}

static Outcome simulate(Scenario scenario)
{
    uint64_t seed = 1;
    Outcome outcome = {0};
    RunList runs = {0};
    for (int i = 0; i < scenario.settings * scenario.repeats; i++)
        add_run(&runs, 1, 1 + i % scenario.settings, 1, NAN);
    for (int trial = 0; trial < scenario.trials; trial++) {
        for (Run *run = runs.items; run < runs.items + runs.count; run++)
            run->elapsed_s = (run->setting.threads == 1 ? 1 - scenario.lead : 1) *
                             (1 + noise(scenario, run->setting.threads, &seed));
        StudyList studies;
        study_list_build(&studies, &runs);
        const Study *study = studies.items;
        outcome.sole_winner += !study->verdicts[GOAL_FASTEST].ties / (double)scenario.trials;
        outcome.first_kept += study->groups[0].best[GOAL_FASTEST] / (double)scenario.trials;
        for (int i = 0; i < scenario.settings; i++) {
            const Summary *time = &study->groups[i].of[QUANTITY_TIME];
            if (fabs(time->mean - (i ? 1 : 1 - scenario.lead)) <= time->margin)
                outcome.covered += 1.0 / scenario.trials / scenario.settings;
        }
        study_list_free(&studies);
    }
    run_list_free(&runs);
    print_message("| %d | %d | %s%s | %.0f%% | %.1f%% | %.1f%% | %.1f%% |\n", scenario.settings,
                  scenario.repeats, scenario.skewed ? "skewed" : "normal",
                  scenario.uneven ? ", uneven" : "", 100 * scenario.lead, 100 * outcome.covered,
                  100 * outcome.sole_winner, 100 * outcome.first_kept);
    return outcome;
}

/* The bounds leave three standard errors for the simulation's own noise. */
UNIT_TEST(intervals_cover_and_equal_settings_seldom_win)
{
    static const Scenario scenarios[] = {
        {2, 3, .trials = 2000},
        {2, 10, .trials = 2000},
        {3, 2, .trials = 2000},
        {4, 5, .trials = 1000, .uneven = true},
        {4, 10, .trials = 1000, .skewed = true},
        {100, 3, .trials = 200, .uneven = true},
        {100, 10, .trials = 200, .skewed = true},
    };
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        Outcome outcome = simulate(scenarios[i]);
        double slack = 3 * sqrt(0.05 * 0.95 / scenarios[i].trials);
        assert_near(outcome.covered, 0.95, scenarios[i].skewed ? 0.04 : 0.012);
        assert_true(outcome.sole_winner < 0.05 + slack);
        assert_true(outcome.first_kept > 0.95 - slack);
    }
}

UNIT_TEST(a_real_lead_wins)
{
    assert_true(simulate((Scenario){3, 3, 500, .lead = 0.15}).sole_winner > 0.9);
    assert_true(simulate((Scenario){100, 10, 100, .lead = 0.10}).sole_winner > 0.9);
}

UNIT_TEST(a_single_run_borrows_the_spread_of_others)
{
    RunList runs = {0};
    for (int i = 0; i < 9; i++)
        add_run(&runs, 1, 1, 1.9 + 0.1 * (i % 3), NAN);
    add_run(&runs, 1, 2, 1.00, NAN);
    add_run(&runs, 1, 3, 1.08, NAN);
    add_run(&runs, 1, 4, 1.40, NAN);
    StudyList studies;
    study_list_build(&studies, &runs);
    for (int i = 0; i < 4; i++)
        assert_int_equal(studies.items->groups[i].best[GOAL_FASTEST], i == 1 || i == 2);
    assert_null(studies.items->verdicts[GOAL_LEAST_ENERGY].choice);
    assert_null(studies.items->verdicts[GOAL_BALANCED].choice);
    study_list_free(&studies);
    run_list_free(&runs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(student_tail_is_right),
        cmocka_unit_test(summary_of_known_values),
        cmocka_unit_test(welch_combines_degrees_of_freedom),
        cmocka_unit_test(goals_can_differ),
        cmocka_unit_test(different_jobs_and_hosts_stay_apart),
        cmocka_unit_test(intervals_cover_and_equal_settings_seldom_win),
        cmocka_unit_test(a_real_lead_wins),
        cmocka_unit_test(a_single_run_borrows_the_spread_of_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
