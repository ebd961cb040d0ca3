/* The plan, and the verdict on its runs, on a made-up SMT4 machine with a power sensor. */
#include <string.h>

#include "analysis/study_list.h"
#include "report/sentence.h"
#include "session/tune_plan.h"
#include "tests/unit.h"

enum { CORES = 8, SMT = 4 };

static Topology topology;
static RunList runs;
static StudyList studies;

static int set_up(void **state)
{
    (void)state;
    topology_init(&topology, CORES * SMT);
    for (int cpu = 0; cpu < CORES * SMT; cpu++)
        topology.cpus[cpu] = (Cpu){true, true, true, .core = cpu / SMT};
    topology_index(&topology);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    study_list_free(&studies);
    studies = (StudyList){0};
    run_list_free(&runs);
    topology_free(&topology);
    return 0;
}

/* Time falls up to 16 threads and then stays, and power rises with every thread: so 16 threads are
 * the fewest that are fastest, and 8 take least energy. */
static double true_seconds(int threads)
{
    return threads <= 8 ? 80.0 / threads : threads <= 16 ? 10 - (threads - 8) * 0.375 : 7;
}

static double true_watts(int threads)
{
    return 30 + 10.0 * threads;
}

static RunRow perform(const PlannedRun *planned, const Options *options)
{
    RunRow run;
    run_clear(&run);
    double seconds = true_seconds(planned->setting.threads),
           watts = true_watts(planned->setting.threads);
    double share = hypot(planned->time_limit_s ? seconds / planned->time_limit_s : 0,
                         planned->joules_limit ? watts * seconds / planned->joules_limit : 0);
    run.number = (int)runs.count + 1;
    run.context.setting = planned->setting;
    run.context.search = planned_search_note(planned);
    run.context.goal = options->goal;
    run.context.require = options->require;
    run.flags = planned->flags | (share > 1 ? FLAG_STOPPED | FLAG_CUT_SHORT : 0);
    run.elapsed_s = seconds / fmax(share, 1) * (1 + 0.002 * (run.number % 3));
    run.figures.total.of[METRIC_WATTS] = watts;
    return run;
}

/* Goes on from the runs so far, until there are `most`. */
static const Study *tune(const char *goal, const char *require, size_t most)
{
    Options options = {
        .server.client = "", .goal = goal, .require = (char *)require, .tune.tolerance_pct = 3};
    Plan *plan = tune_plan_open(&options, &topology, &(Setting){0});
    plan->resume(plan, &runs, SMT);
    for (PlannedRun planned = {0}; runs.count < most && plan->next(plan, &planned);) {
        assert_in_range(planned.setting.threads, 1, CORES * planned.setting.smt);
        RunRow run = perform(&planned, &options);
        plan->finished(plan, run_list_append(&runs, &run), run.elapsed_s);
    }
    plan->free(plan);
    study_list_free(&studies);
    study_list_build(&studies, &runs);
    return studies.items;
}

static int winning_threads(const Study *study)
{
    assert_true(study->tuning.is_confirmed);
    assert_true(study->flags & FLAG_CUT_SHORT);
    return study->verdicts[study->aim.goal].choice->setting.threads;
}

UNIT_TEST(time_with_the_fewest_threads)
{
    const Study *study = tune("", "", 100);
    assert_in_range(winning_threads(study), 16, 32);
    assert_int_equal(study->tuning.fewest->setting.threads, 16);
    assert_int_equal(study->tuning.note->candidates, 8 + 16 + 32);
    assert_true(runs.items[0].context->search.is_default &&
                runs.items[0].context->setting.threads == 32);
    assert_near(study->tuning.gain_pct, 0, 1);
}

UNIT_TEST(energy_and_its_gain)
{
    const Study *study = tune("energy", "", 100);
    char text[SENTENCE_MAX];
    assert_in_range(winning_threads(study), 8, 9);
    assert_near(study->tuning.gain_pct, 100 - 100 * 1100 / 2450.0, 3);
    assert_non_null(strstr(sentence_of_verdict(study, GOAL_LEAST_ENERGY, text),
                           "less energy than the default (SMT4, 32 threads"));
}

UNIT_TEST(balance)
{
    assert_in_range(winning_threads(tune("balance", "", 100)), 14, 16);
}

UNIT_TEST(a_limit_on_power)
{
    assert_int_equal(winning_threads(tune("time", "watts<145", 100)), 11);
}

UNIT_TEST(resuming_changes_nothing)
{
    int threads = winning_threads(tune("energy", "", 100));
    size_t count = runs.count;
    run_list_free(&runs);
    for (size_t most = 1; most <= count; most++)
        assert_non_null(tune("energy", "", most)->verdicts[GOAL_LEAST_ENERGY].choice);
    assert_int_equal(winning_threads(tune("energy", "", 100)), threads);
    assert_int_equal(runs.count, count);
}

UNIT_TEST(a_sweep_that_is_resumed_gives_the_default)
{
    Options options = {.goal = "energy", .require = (char *)""};
    RunRow swept =
        perform(&(PlannedRun){.setting = {.smt = SMT, .threads = CORES * SMT}}, &options);
    swept.context.cores = CORES;
    for (swept.number = 1; swept.number <= 2; swept.number++)
        run_list_append(&runs, &swept);
    assert_near(tune("energy", "", 100)->tuning.gain_pct, 100 - 100 * 1100 / 2450.0, 3);
}

#define PLAN_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAN_TEST(time_with_the_fewest_threads),
        PLAN_TEST(energy_and_its_gain),
        PLAN_TEST(balance),
        PLAN_TEST(a_limit_on_power),
        PLAN_TEST(resuming_changes_nothing),
        PLAN_TEST(a_sweep_that_is_resumed_gives_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
