#include "tests/unit.h"

#include "analysis/study_list.h"
#include "base/memory.h"

static Run *add_run(RunList *runs, int smt, int threads, double seconds, double joules)
{
    RunRow run;
    run_clear(&run);
    run.context.setting = (Setting){.smt = smt, .threads = threads};
    run.elapsed_s = seconds;
    run.figures.total.of[METRIC_JOULES] = joules;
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
    assert_near(welch_freedom((Estimate){0, 1, 1}, (Estimate){2, 1, 1}), 2, 1e-9);
    assert_near(welch_freedom((Estimate){0, 0, 9}, (Estimate){4, 4, 3}), 3, 1e-9);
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
    assert_ptr_equal(balanced, study_group(study, &runs.items[2].context->setting));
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
        RunRow run;
        run_clear(&run);
        run.elapsed_s = 1;
        run.context.host = i % 5 == 1 ? "b" : "a";
        run.context.command = i % 5 == 2 ? "y" : i % 5 == 4 ? "" : "x";
        run.flags = i % 5 == 3 ? FLAG_SYNTHETIC : 0;
        run.context.recording = i / 5;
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

typedef enum { NORMAL, UNEVEN, SKEWED, LOUD, COLD, HEAVY, SPIKES, DRIFT, FAILING, ALL, KINDS } Kind;

static const char *const kind_names[KINDS] = {
    "normal",      "uneven", "skewed", "loud",     "cold first run",
    "heavy tails", "spikes", "drift",  "failures", "the last five together",
};

typedef struct {
    int settings, repeats, trials;
    Kind kind;
    double lead; /* by which one setting is truly faster than the equal rest */
} Scenario;

/* Shares of the trials, or of the intervals. */
typedef struct {
    double wrong_winner, right_winner, best_kept, covered;
} Shares;

static double random_unit(uint64_t *seed)
{
    return (double)(random_next(seed) >> 11) * 0x1p-53;
}

static bool has(Scenario scenario, Kind kind)
{
    return scenario.kind == kind || (scenario.kind == ALL && kind >= COLD);
}

/* doc/benchmarks.md describes each kind. `place` runs from 0 to 1 through the study. */
static double slowdown(Scenario scenario, int setting, double place, uint64_t *seed)
{
    double z = random_normal(seed);
    if (has(scenario, SKEWED))
        z = (exp(z / 2) - exp(0.125)) / 0.6039;
    if (has(scenario, HEAVY)) /* Student's t with 2 degrees of freedom */
        z /= sqrt(-log(1 - random_unit(seed)));
    double spread = has(scenario, UNEVEN) ? 0.015 * (1 + setting % 4)
                    : has(scenario, LOUD) ? 0.1
                                          : 0.03;
    double factor = fmax(1 + spread * z, 0.5);
    if (has(scenario, COLD) && place == 0)
        factor *= 1.2 + 5 * pow(random_unit(seed), 2);
    if (has(scenario, SPIKES) && random_unit(seed) < 0.1)
        factor *= 1.2 + 3 * random_unit(seed);
    return has(scenario, DRIFT) ? factor * (1 + 0.2 * place) : factor;
}

static void draw_runs(RunList *runs, Scenario scenario, int best, uint64_t *seed)
{
    for (size_t i = 0; i < runs->count; i++) {
        Run *run = &runs->items[i];
        int threads = run->context->setting.threads;
        run->elapsed_s = 7.5 * (threads == best ? 1 - scenario.lead : 1) *
                         slowdown(scenario, threads, (double)i / (double)runs->count, seed);
        /* Only a setting that is no better than another fails, and its crashes are quick. */
        bool fails = has(scenario, FAILING) && threads == best % scenario.settings + 1 &&
                     random_unit(seed) < 0.3;
        run->flags = fails ? FLAG_FAILED : 0;
        run->elapsed_s *= fails ? random_unit(seed) : 1;
    }
}

static void score(Shares *shares, const Study *study, Scenario scenario, int best)
{
    const Verdict *verdict = &study->verdicts[GOAL_FASTEST];
    bool is_right = scenario.lead && verdict->choice && verdict->choice->setting.threads == best;
    /* Of two equal settings, the one that never fails is the right winner. */
    is_right |= verdict->candidates == 1 && verdict->choice && !verdict->choice->failures;
    if (verdict->outcome == OUTCOME_WINNER)
        *(is_right ? &shares->right_winner : &shares->wrong_winner) += 1.0 / scenario.trials;
    study_for_each (group, study) {
        const Summary *time = &group->of[QUANTITY_TIME];
        bool is_best = group->setting.threads == best;
        shares->best_kept += (is_best && group->best[GOAL_FASTEST]) / (double)scenario.trials;
        if (fabs(time->mean - 7.5 * (is_best ? 1 - scenario.lead : 1)) <= time->margin)
            shares->covered += 1.0 / scenario.trials / scenario.settings;
    }
}

/* The settings take turns, as in a sweep, and each is the best in its share of the trials. */
static Shares simulate(Scenario scenario)
{
    uint64_t seed = 1;
    Shares shares = {0};
    RunList runs = {0};
    for (int i = 0; i < scenario.settings * scenario.repeats; i++)
        add_run(&runs, 1, 1 + i % scenario.settings, 1, NAN);
    for (int trial = 0; trial < scenario.trials; trial++) {
        int best = 1 + trial % scenario.settings;
        draw_runs(&runs, scenario, best, &seed);
        StudyList studies;
        study_list_build(&studies, &runs);
        score(&shares, studies.items, scenario, best);
        study_list_free(&studies);
    }
    run_list_free(&runs);
    print_message("| %d | %d | %s | %.0f%% | %.1f%% | %.1f%% | %.1f%% |\n", scenario.settings,
                  scenario.repeats, kind_names[scenario.kind], 100 * scenario.lead,
                  100 * shares.wrong_winner, 100 * shares.right_winner, 100 * shares.best_kept);
    return shares;
}

UNIT_TEST(intervals_cover)
{
    assert_near(simulate((Scenario){3, 2, 1000, .kind = NORMAL}).covered, 0.95, 0.015);
    assert_near(simulate((Scenario){4, 5, 1000, .kind = UNEVEN}).covered, 0.95, 0.015);
    assert_near(simulate((Scenario){4, 10, 500, .kind = SKEWED}).covered, 0.95, 0.045);
}

/* Two equal settings are the hardest case: either can win by luck. */
UNIT_TEST(a_wrong_sole_winner_is_rare)
{
    static const Scenario shapes[] = {
        {2, 2, .trials = 4000}, {2, 3, .trials = 4000},    {2, 5, .trials = 2000},
        {4, 3, .trials = 500},  {2, 3, 500, .lead = 0.15}, {40, 3, .trials = 50},
    };
    for (Kind kind = 0; kind < KINDS; kind++) {
        for (size_t i = 0; i < COUNT_OF(shapes); i++) {
            Scenario scenario = shapes[i];
            scenario.kind = kind;
            Shares shares = simulate(scenario);
            assert_true(shares.wrong_winner <= 0.02);
            assert_true(shares.best_kept >= 0.9);
        }
    }
}

UNIT_TEST(a_real_lead_wins)
{
    static const Scenario scenarios[] = {
        {2, 3, 10000, .lead = 0.15},      {3, 3, 2000, .lead = 0.15},  {8, 3, 500, .lead = 0.15},
        {3, 5, 1000, COLD, .lead = 0.15}, {100, 10, 50, .lead = 0.10},
    };
    for (size_t i = 0; i < COUNT_OF(scenarios); i++)
        assert_true(simulate(scenarios[i]).right_winner >= 0.95);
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
        cmocka_unit_test(intervals_cover),
        cmocka_unit_test(a_wrong_sole_winner_is_rare),
        cmocka_unit_test(a_real_lead_wins),
        cmocka_unit_test(a_single_run_borrows_the_spread_of_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
