#include <string.h>

#include "analysis/account_words.h"
#include "analysis/study_list.h"
#include "tests/unit.h"

static struct {
    RunRow rows[300];
    int row_count;
    RunList runs;
    StudyList studies;
    AccountList accounts;
    char sentence[LIMIT_SENTENCE_MAX];
} scene;

static RunRow *add_run(int threads, double elapsed_s, double cpu_s, double waiting_s,
                       double blocked_s)
{
    RunRow *run = &scene.rows[scene.row_count++];
    run_clear(run);
    run->context.setting.threads = threads;
    run->elapsed_s = elapsed_s;
    run->figures.user_s = cpu_s;
    run->figures.sys_s = 0;
    run->figures.waiting_s = waiting_s;
    run->figures.blocked_s = blocked_s;
    return run;
}

/* Returns the account of the last setting. */
static const Account *settle(void)
{
    for (int i = 0; i < scene.row_count; i++)
        run_list_append(&scene.runs, &scene.rows[i]);
    scene.row_count = 0;
    study_list_build(&scene.studies, &scene.runs);
    account_list_build(&scene.accounts, scene.studies.items);
    limit_sentence(&scene.accounts, scene.sentence);
    return &scene.accounts.items[scene.studies.items->group_count - 1];
}

static void clear(void)
{
    account_list_free(&scene.accounts);
    study_list_free(&scene.studies);
    run_list_free(&scene.runs);
}

static void expect(TimePart limit, const char *words)
{
    assert_int_equal(settle()->limit, limit);
    if (!strstr(scene.sentence, words))
        fail_msg("no '%s' in: %s", words, scene.sentence);
    clear();
}

UNIT_TEST(each_kind_of_limit)
{
    add_run(1, 8, 8, 0, 0), add_run(4, 2.1, 8.2, 0, 0);
    expect(PART_WORK, "no limit yet: at 4 threads, 95% of the threads' time is work");
    add_run(30, 8, 240, 0, 0), add_run(32, 7.5, 240, 0, 0);
    expect(PART_WORK, "100% of the threads' time is work, if none is wasted at 30 threads.");
    add_run(1, 8, 8, 0, 0), add_run(4, 10, 40, 0, 0);
    expect(PART_EXTRA_CPU, "Beyond 1 thread, the limit is extra CPU time for the same work: at 4 "
                           "threads, it takes 5.0 times the CPU time of 1 thread.");
    add_run(1, 8, 8, 0, 0), add_run(2, 4, 8, 0, 0), add_run(4, 4.5, 8, 9, 0);
    expect(PART_WAITING, "Beyond 2 threads, the limit is a lack of CPUs: at 4 threads");
    add_run(1, 8, 8, 0, 0), add_run(2, 9, 8, 0, 4.5);
    expect(PART_BLOCKED,
           "about 25% of the threads' time is spent blocked, and the job uses 0.9 CPUs");
    add_run(1, 8, 8, 0, 0), add_run(2, 7.9, 11.8, 0, 0); /* an unfair spin lock */
    expect(PART_EXTRA_CPU, "1.5 times");
    add_run(1, 8, 8, 0, 0), add_run(4, 6, 8.5, 4, 0); /* half of it serial, on two CPUs */
    expect(PART_IDLE, "idle");
    add_run(1, 8, 8, 0, 0), add_run(2, 7, 8, 0, 0.5);
    expect(PART_IDLE, "The limit is a serial part or uneven shares");
    add_run(1, 10, 2, 0, 8), add_run(2, 9, 2, 0, 8); /* the I/O is the serial part */
    expect(PART_IDLE, "idle");
    add_run(1, 10, 1, 0, 9), add_run(4, 3.25, 1, 0, 9); /* the I/O is shared out, and dominates */
    expect(PART_BLOCKED, "about 69%");
}

UNIT_TEST(a_run_that_was_stopped_can_show_the_limit)
{
    add_run(2, 4, 8, 0, 0), add_run(3, 4.6, 9, 4.5, 0)->flags = FLAG_STOPPED | FLAG_CUT_SHORT;
    expect(PART_UNKNOWN, "Beyond 2 threads, the limit is a lack of CPUs: at 3 threads");
    add_run(2, 4, 8, 0, 0), add_run(4, 4.6, 18.4, 0, 0)->flags = FLAG_STOPPED | FLAG_CUT_SHORT;
    expect(PART_UNKNOWN, "at 4 threads, it takes over 2.3 times the CPU time of 2 threads");
}

UNIT_TEST(what_cannot_be_told)
{
    add_run(1, 8, 8, NAN, NAN), add_run(2, 7, 8, NAN, NAN);
    expect(PART_UNKNOWN, "43% of the threads' time is off the CPU");
    add_run(1, 2, 8, 0, 0), add_run(2, 2.5, 8, 0, 0);
    expect(PART_UNKNOWN, "does not follow the thread count");
    add_run(4, 2, 8, 0, 0);
    expect(PART_UNKNOWN, "a run with fewer threads");
    add_run(1, 8, NAN, NAN, NAN), add_run(2, 7, NAN, NAN, NAN);
    assert_int_equal(settle()->limit, PART_UNKNOWN);
    assert_string_equal(scene.sentence, ""); /* without CPU time, there is nothing to explain */
    clear();
    add_run(1, 8, 8, 0, 0), add_run(4, 0.01, 0.01, 0, 0); /* a build that was already done */
    expect(PART_UNKNOWN, "");
}

UNIT_TEST(counters_split_the_extra_time)
{
    double *of = add_run(1, 10, 10, 0, 0)->figures.total.of;
    of[METRIC_INSTRUCTIONS] = 60e9;
    of[METRIC_CYCLES] = 30e9;
    of = add_run(2, 15, 30, 0, 0)->figures.total.of;
    of[METRIC_INSTRUCTIONS] = 66e9;
    of[METRIC_CYCLES] = 81e9;
    const Account *account = settle();
    assert_near(account->extra_s[EXTRA_INSTRUCTIONS], 1, 1e-9);
    assert_near(account->extra_s[EXTRA_IPC], 16, 1e-9);
    assert_near(account->extra_s[EXTRA_CLOCK], 3, 1e-9);
    assert_non_null(strstr(scene.sentence, "mostly from a lower IPC"));
    clear();
}

UNIT_TEST(a_rate_gives_the_cost_of_an_operation)
{
    Quantity tps;
    Error error;
    assert_true(quantity_add_job_metric("tps", &tps, &error));
    for (int threads = 1; threads <= 2; threads++) {
        RunRow *run = add_run(threads, 10, 10 * threads, 0, 0);
        run->figures.job_metrics[tps - QUANTITY_FIRST_JOB_METRIC] = 1000 * threads;
        run->context.goal = "max:tps";
    }
    const Account *account = settle();
    assert_near(account->total_s, 1e-3, 1e-12);
    assert_int_equal(account->limit, PART_WORK);
    clear();
}

UNIT_TEST(a_trial_is_scaled_to_the_whole_job)
{
    for (int threads = 1; threads <= 4; threads *= 4) {
        RunRow *run = add_run(threads, 2, 2 * threads, 0, 0);
        run->flags = FLAG_TRIAL;
        run->context.projected_s = 100.0 / threads;
    }
    assert_near(settle()->part_s[PART_WORK], 100, 1e-9);
    clear();
}

UNIT_TEST(the_parts_add_up_whatever_was_measured)
{
    uint64_t seed = 17;
    for (int threads = 1; threads <= 300; threads++) {
        double random[4];
        for (int i = 0; i < 4; i++)
            random[i] = (double)(random_next(&seed) % 1000 + 1) / 1000;
        double total_s = threads * random[0];
        add_run(threads, random[0], random[1] * (total_s + 0.4 * random[0]),
                threads % 7 ? 2 * random[2] * total_s : NAN, random[3] * total_s);
    }
    const Account *last = settle();
    for (const Account *account = scene.accounts.items; account <= last; account++) {
        double sum = 0;
        for (TimePart part = 0; part < PARTS; part++) {
            assert_false(account->part_s[part] < 0);
            sum += fmax(0, account->part_s[part]);
        }
        assert_near(sum, account->group->setting.threads * account->group->runs[0]->elapsed_s,
                    1e-9);
    }
    clear();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_limit),
        cmocka_unit_test(a_run_that_was_stopped_can_show_the_limit),
        cmocka_unit_test(what_cannot_be_told),
        cmocka_unit_test(counters_split_the_extra_time),
        cmocka_unit_test(a_rate_gives_the_cost_of_an_operation),
        cmocka_unit_test(a_trial_is_scaled_to_the_whole_job),
        cmocka_unit_test(the_parts_add_up_whatever_was_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
