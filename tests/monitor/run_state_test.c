/* The run's state machine. */
#include "session/run_state.h"
#include "tests/unit.h"

#define EXPECT_STEP(course, event, action, next)                                                   \
    do {                                                                                           \
        assert_int_equal(run_course_step(course, RUN_EVENT_##event), RUN_DO_##action);             \
        assert_int_equal((course)->state, RUN_##next);                                             \
    } while (0)

static RunCourse preparing(void)
{
    RunCourse course = {0};
    EXPECT_STEP(&course, BEGIN, ANNOUNCE, SWITCHING);
    EXPECT_STEP(&course, TIMER, SWITCH_MACHINE, SWITCHING);
    EXPECT_STEP(&course, DONE, PREPARE, PREPARING);
    return course;
}

static RunCourse running(void)
{
    RunCourse course = preparing();
    EXPECT_STEP(&course, DONE, START_SERVER, AWAITING_SERVER);
    EXPECT_STEP(&course, DONE, START_JOB, STARTING);
    EXPECT_STEP(&course, DONE, SET_TIME_LIMIT, RUNNING);
    return course;
}

static void expect_ordinary_end(RunCourse *course)
{
    EXPECT_STEP(course, DONE, AWAIT_LEFTOVERS, LEFTOVERS);
    EXPECT_STEP(course, DONE, RECORD, RECORDING);
    EXPECT_STEP(course, DONE, STOP_SERVER, ENDING_SERVER);
    EXPECT_STEP(course, DONE, CLEAN_UP, CLEANING_UP);
    EXPECT_STEP(course, DONE, REST, RESTING);
    EXPECT_STEP(course, TIMER, NOTHING, IDLE);
}

UNIT_TEST(an_ordinary_run_goes_through_each_step)
{
    RunCourse course = running();
    expect_ordinary_end(&course);
    assert_false(course.failed || course.stopped_by);
}

UNIT_TEST(a_stopped_run_is_recorded_with_its_first_cause)
{
    const RunEvent causes[] = {RUN_EVENT_STOP, RUN_EVENT_TIMEOUT, RUN_EVENT_LIMIT,
                               RUN_EVENT_FAILED};
    for (int i = 0; i < 4; i++) {
        RunCourse course = running();
        assert_int_equal(run_course_step(&course, causes[i]), RUN_DO_STOP_PROCESS);
        EXPECT_STEP(&course, STOP, STOP_PROCESS, STOPPING);
        expect_ordinary_end(&course);
        assert_int_equal(course.stopped_by, causes[i]);
        assert_int_equal(course.failed, causes[i] == RUN_EVENT_FAILED);
        EXPECT_STEP(&course, BEGIN, ANNOUNCE, SWITCHING);
        assert_false(course.failed || course.stopped_by);
    }
}

UNIT_TEST(a_failed_prepare_starts_neither_the_job_nor_the_cleanup)
{
    RunCourse course = preparing();
    EXPECT_STEP(&course, FAILED, REST, RESTING);
    assert_true(course.failed);
}

UNIT_TEST(a_cancelled_prepare_is_no_failure)
{
    RunCourse course = preparing();
    EXPECT_STEP(&course, STOP, STOP_PROCESS, CANCELLING);
    EXPECT_STEP(&course, FAILED, NOTHING, IDLE);
    assert_false(course.failed);
}

/* Whatever happens, a job that started is recorded once, a server is stopped, and a good
 * --prepare is cleaned up once. */
UNIT_TEST(no_order_of_events_loses_a_result_or_a_cleanup)
{
    uint64_t seed = 1;
    RunCourse course = {0};
    int unrecorded = 0, unclean = 0, serving = 0, runs = 0;
    for (int i = 0; i < 3000000; i++) {
        RunEvent event = (RunEvent)(random_next(&seed) % RUN_EVENTS);
        bool in_prepare = course.state == RUN_PREPARING || course.state == RUN_CANCELLING;
        RunAction action = run_course_step(&course, event);
        unclean += (in_prepare && event == RUN_EVENT_DONE) - (action == RUN_DO_CLEAN_UP);
        unrecorded += (action == RUN_DO_SET_TIME_LIMIT) - (action == RUN_DO_RECORD);
        serving += (action == RUN_DO_START_SERVER) - (action == RUN_DO_STOP_SERVER);
        assert_in_range(serving, 0,
                        course.state == RUN_IDLE || course.state == RUN_CLEANING_UP ? 0 : 1);
        runs += action == RUN_DO_RECORD;
        assert_int_equal(unrecorded, run_state_is_measured(course.state));
        assert_in_range(unclean, 0, course.state == RUN_IDLE ? 0 : 1);
    }
    assert_true(runs > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ordinary_run_goes_through_each_step),
        cmocka_unit_test(a_stopped_run_is_recorded_with_its_first_cause),
        cmocka_unit_test(a_failed_prepare_starts_neither_the_job_nor_the_cleanup),
        cmocka_unit_test(a_cancelled_prepare_is_no_failure),
        cmocka_unit_test(no_order_of_events_loses_a_result_or_a_cleanup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
