/* Planning and reading counters, on PMUs that the test machine does not have. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "model/run.h"
#include "probe/counters.h"
#include "probe/sampler.h"
#include "tests/monitor/fake_pmu.h"
#include "tests/unit.h"

#define MS UINT64_C(1000000)

static EventPlan plan;
static MetricSet metrics;
static Topology topology;
static Error error;
static int counters_in_pmu;

static bool by_number(const FakeGroup *group, const struct perf_event_attr *event)
{
    int used = 0;
    for (int i = 0; i < group->count; i++)
        used += group->events[i].type != PERF_TYPE_SOFTWARE;
    return used < counters_in_pmu && event->type != PERF_TYPE_HW_CACHE;
}

static int set_up(void **state)
{
    (void)state;
    fake = (FakePmu){{ACCESS_CPU_WIDE, .has_hardware = true}, by_number, .trial_value = 1};
    counters_in_pmu = 8;
    setenv("LIBPFM_FORCE_PMU", "perf", true);
    topology_init(&topology, 2);
    topology.cpus[0] = topology.cpus[1] = (Cpu){.present = true, .online = true};
    topology_index(&topology);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    topology_free(&topology);
    return 0;
}

static Counters *open_for(bool threads)
{
    static const pid_t thread = 1;
    assert_true(event_plan_make(&plan, &(EventWishes){0}, &metrics, &error));
    Counters *counters =
        counters_open(&plan, &topology, &(CounterTarget){-1, &thread, threads, true}, &error);
    assert_non_null(counters);
    return counters;
}

static Counts read_after(Counters *counters, FakeGroup *group, uint64_t enabled_ms,
                         uint64_t running_ms, uint64_t count)
{
    Counts counts;
    group->enabled += enabled_ms * MS;
    group->running += running_ms * MS;
    group->value += count;
    counters_read(counters, group->cpu, 1, &counts);
    return counts;
}

UNIT_TEST(time_on_other_cpus_does_not_inflate_counts)
{
    Counters *counters = open_for(true);
    FakeGroup *clock = fake.opened[0], *hardware = fake.opened[1];
    clock->enabled = 700 * MS;
    clock->running = 100 * MS + 9000;
    hardware->failures = 3;
    Counts counts = read_after(counters, hardware, 700, 100, 12345);
    assert_near(counts.of[METRIC_INSTRUCTIONS], 12345, 0);
    assert_near(counts.of[METRIC_JOB_S], 0.1, 1e-5);
    assert_near(counts.of[METRIC_COVERAGE_PCT], 100, 0);
    assert_true(isnan(counts.of[METRIC_DCACHE_PREFETCHES]));
    assert_string_equal(metrics.source[METRIC_DCACHE_PREFETCHES].note,
                        "no such event on this processor");

    clock->running += 400 * MS;
    counts = read_after(counters, hardware, 1000, 100, 1000);
    assert_near(counts.of[METRIC_INSTRUCTIONS], 4000, 1);
    assert_near(counts.of[METRIC_COVERAGE_PCT], 25, 0.01);
    counters_close(counters);
}

UNIT_TEST(a_tick_without_a_turn_is_missing_and_made_up_for)
{
    Counters *counters = open_for(false);
    assert_int_equal(fake.opened_count, 2); /* one group on each CPU */
    assert_true(isnan(read_after(counters, fake.opened[1], 10, 0, 0).of[METRIC_CYCLES]));
    Counts counts = read_after(counters, fake.opened[1], 10, 10, 500);
    assert_near(counts.of[METRIC_CYCLES], 1000, 0);
    assert_near(counts.of[COUNTER_CYCLES_S], 0.02, 1e-9); /* or the clock rate would double */
    assert_near(read_after(counters, fake.opened[1], 0, 0, 0).of[METRIC_CYCLES], 0, 0);
    counters_close(counters);
}

UNIT_TEST(turns_that_begin_late_are_scaled_at_once)
{
    Counters *counters = open_for(false);
    read_after(counters, fake.opened[0], 100000, 100000, 1);
    Counts counts = read_after(counters, fake.opened[0], 250, 125, 500);
    assert_near(counts.of[METRIC_INSTRUCTIONS], 1000, 0);
    assert_near(counts.of[METRIC_COVERAGE_PCT], 50, 0);
    counters_close(counters);
}

UNIT_TEST(an_impossible_count_is_left_out)
{
    Counters *counters = open_for(false);
    Counts counts = read_after(counters, fake.opened[0], 1000, 1000, 13928314726504022640U);
    assert_true(counts.impossible && isnan(counts.of[METRIC_INSTRUCTIONS]));
    counts = read_after(counters, fake.opened[0], 1000, 1000, 7);
    assert_false(counts.impossible);
    assert_near(counts.of[METRIC_INSTRUCTIONS], 7, 0);
    counters_close(counters);
}

UNIT_TEST(extra_events_go_where_there_is_room)
{
    EventWishes wishes = {{"branch-misses", "cache-misses", "major-faults"}, .extra_count = 3};
    counters_in_pmu = 3;
    assert_true(event_plan_make(&plan, &wishes, &metrics, &error));
    assert_int_equal(event_plan_find(&plan, METRIC_FIRST_EXTRA)->group, 1);
    assert_int_equal(event_plan_find(&plan, METRIC_FIRST_EXTRA + 1)->group, 2);
    assert_int_equal(event_plan_find(&plan, METRIC_FIRST_EXTRA + 2)->group, SOFTWARE_GROUP);
    assert_false(plan.regions_fit);
    wishes.region_counters = true;
    assert_true(event_plan_make(&plan, &wishes, &metrics, &error));
    assert_true(plan.regions_fit);
    assert_int_equal(plan.group_count, 5);
}

UNIT_TEST(efficiency_cores_get_their_own_pmu_and_no_raw_events)
{
    fake.pmu = (Pmu){ACCESS_CPU_WIDE, .has_hardware = true, .name = "alderlake_hybrid",
                     .atom_cpus = {{2}}, .atom_type = 10};
    Counters *counters = open_for(false);
    assert_true(metrics.source[METRIC_DCACHE_PREFETCHES].substitute);
    assert_int_equal(fake.opened[0]->count - fake.opened[1]->count, 3);
    assert_int_equal(fake.opened[0]->events[1].config, PERF_COUNT_HW_INSTRUCTIONS);
    assert_int_equal(fake.opened[1]->events[1].config,
                     (UINT64_C(10) << 32) + PERF_COUNT_HW_INSTRUCTIONS);
    counters_close(counters);
}

UNIT_TEST(mode_events_that_never_count_are_not_trusted)
{
    fake.pmu = (Pmu){ACCESS_CPU_WIDE, .has_hardware = true, .name = "sapphire_rapids"};
    for (fake.trial_value = 0; fake.trial_value < 2; fake.trial_value++) {
        assert_true(event_plan_make(&plan, &(EventWishes){0}, &metrics, &error));
        assert_int_equal(plan.modes_count, fake.trial_value);
    }
}

static Sampler *sampler;

static void start_sampler(SubjectKind kind)
{
    sampler = sampler_open("", &topology, &(EventWishes){0}, NULL, &error);
    if (cpuset_count(&sampler_facts(sampler)->online) != 2) {
        sampler_close(sampler);
        skip(); /* /proc/stat is the real one, and must have CPUs 0 and 1 */
    }
    sampler_attach(sampler, &(Subject){kind, .pid = 1, .cgroup_fd = 0,
                                       .cpus = &sampler_facts(sampler)->online});
    assert_true(sampler_start(sampler, &error));
}

static Sample take_sample(void)
{
    static Values cpus[2];
    Sample sample = {.cpu = cpus};
    assert_true(sampler_take(sampler, &sample, NAN, &error));
    return sample;
}

UNIT_TEST(mode_events_are_used_from_the_tick_in_which_they_count)
{
    fake.pmu = (Pmu){ACCESS_CPU_WIDE, .has_hardware = true, .name = "sapphire_rapids"};
    fake.trial_value = 0;
    start_sampler(SUBJECT_JOB);
    fake.opened[0]->enabled = fake.opened[0]->running = MS;
    fake.opened[0]->value = 3 * MS;
    Sample sample = take_sample();
    assert_int_equal(sample.residency, RESIDENCY_ONE_THREAD_EVENT);
    assert_near(sample.total.of[METRIC_GHZ], 3, 1e-6);
    sampler_close(sampler);
}

UNIT_TEST(groups_that_hotplug_has_split_are_opened_again)
{
    start_sampler(SUBJECT_JOB);
    fake.opened[1]->failures = 1000;
    assert_true(isnan(take_sample().cpu[1].of[METRIC_CYCLES]));
    assert_near(take_sample().cpu[1].of[METRIC_CYCLES], 0, 0);
    assert_int_equal(sampler_facts(sampler)->flags, FLAG_CPUS_CHANGED);
    sampler_close(sampler);
}

UNIT_TEST(events_that_may_not_be_watched_are_missing)
{
    fake.pmu = (Pmu){ACCESS_USER_MODE, EACCES, .has_hardware = true};
    start_sampler(SUBJECT_MACHINE);
    assert_false(metric_present(&sampler_facts(sampler)->metrics, METRIC_IPC));
    assert_non_null(
        strstr(sampler_facts(sampler)->metrics.source[METRIC_IPC].note, "perf_event_paranoid=0"));
    sampler_close(sampler);
}

#ifdef __powerpc64__
static uint64_t blacklisted;

/* Bits 16 to 19 of a code name its counter; those without share PMC1 to PMC4. */
static bool as_power_does(const FakeGroup *group, const struct perf_event_attr *event)
{
    int programmable = event->config >> 16 <= 4;
    for (int i = 0; i < group->count; i++) {
        uint64_t counter = group->events[i].config >> 16;
        programmable += counter <= 4;
        if (counter && counter == event->config >> 16)
            return false;
    }
    return programmable <= 4 && event->config != blacklisted;
}

UNIT_TEST(each_power_processor_gets_as_few_groups_as_it_can)
{
    static const struct {
        const char *pmu, *profile;
        uint64_t blacklisted;
        int groups;
    } cases[] = {{"power9", "POWER9", 1, 1},
                 {"power9", "POWER9 DD2.1", 0x3006c, 2},
                 {"power8", "POWER8", 1, 2},
                 {"power10", "POWER10", 1, 2}};
    fake.accepts = as_power_does;
    for (int i = 0; i < 4; i++) {
        setenv("LIBPFM_FORCE_PMU", cases[i].pmu, true);
        blacklisted = cases[i].blacklisted;
        assert_true(event_plan_make(&plan, &(EventWishes){0}, &metrics, &error));
        assert_string_equal(plan.profile->name, cases[i].profile);
        assert_int_equal(plan.group_count - 1, cases[i].groups);
        assert_true(metric_present(&metrics, METRIC_ICACHE_PREFETCHES) &&
                    metric_present(&metrics, METRIC_DCACHE_PREFETCHES));
        for (int k = 0; k < plan.event_count; k++)
            if (plan.events[k].counter >= METRIC_LIMIT)
                assert_int_equal(plan.events[k].group, 1);
    }
}
#endif

#define FAKED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAKED(time_on_other_cpus_does_not_inflate_counts),
        FAKED(a_tick_without_a_turn_is_missing_and_made_up_for),
        FAKED(turns_that_begin_late_are_scaled_at_once),
        FAKED(an_impossible_count_is_left_out),
        FAKED(extra_events_go_where_there_is_room),
        FAKED(efficiency_cores_get_their_own_pmu_and_no_raw_events),
        FAKED(mode_events_that_never_count_are_not_trusted),
        FAKED(mode_events_are_used_from_the_tick_in_which_they_count),
        FAKED(groups_that_hotplug_has_split_are_opened_again),
        FAKED(events_that_may_not_be_watched_are_missing),
#ifdef __powerpc64__
        FAKED(each_power_processor_gets_as_few_groups_as_it_can),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
