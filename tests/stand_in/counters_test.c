/* Planning and reading counters, on PMUs that the test machine does not have. */
#include "base/memory.h"
#include "tests/stand_in/rig.h"

#define TOTAL(seconds, metric) (rig_tick(seconds)->total.of[metric])

static const double talos_alone = 3.74e9 * 1.34; /* instructions a second */

UNIT_TEST(each_machine_gets_its_profile_in_as_few_groups_as_it_can)
{
    static const struct {
        const char *machine, *profile;
        int groups;
    } cases[] = {
        {"talos2", "POWER9", 1},
        {"ac922", "POWER9 DD2.1", 2},
        {"power10", "POWER10 and Power11", 1},
        {"power11", "POWER10 and Power11", 1},
        {"hybrid", "Intel Sapphire Rapids and later", 1},
        {"granite-rapids", "Intel Sapphire Rapids and later", 1},
        {"zen", "AMD Zen", 1},
        {"big-little", "Arm", 1},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        rig_boot(cases[i / 2].machine);
        stand_in->machine.paranoid = (int)i % 2;
        rig_open();
        const EventPlan *plan = sampler_plan(sampler);
        assert_string_equal(plan->profile->name, cases[i / 2].profile);
        assert_int_equal(plan->group_count - 1, cases[i / 2].groups);
        for (int k = 0; k < plan->event_count; k++)
            if (plan->events[k].counter >= METRIC_LIMIT) /* a share is beside its base */
                assert_int_equal(plan->events[k].group, 1);
    }
}

UNIT_TEST(time_on_other_cpus_does_not_inflate_counts)
{
    rig_boot("talos2");
    stand_in->machine.paranoid = 1;
    rig_open();
    rig_start(SUBJECT_JOB);
    stand_in_load(1, &(CpuSet){{1}});
    rig_wait(0.1);
    stand_in_load(1, &(CpuSet){{2}});
    stand_in->failing_reads = 3;
    const double *of = rig_tick(0.6)->cpu[0].of;
    assert_near(of[METRIC_INSTRUCTIONS], 0.1 * talos_alone, 100);
    assert_near(of[METRIC_JOB_S], 0.1, 1e-6);
    assert_near(of[METRIC_COVERAGE_PCT], 100, 0);
}

UNIT_TEST(a_tick_without_a_turn_is_missing_and_made_up_for)
{
    rig_run("talos2", 1);
    stand_in->rival_share = 1;
    assert_true(isnan(rig_tick(0.01)->cpu[0].of[METRIC_CYCLES]));
    stand_in->rival_share = 0;
    const double *of = rig_tick(0.01)->cpu[0].of;
    assert_near(of[METRIC_INSTRUCTIONS], 0.02 * talos_alone, 100);
    assert_near(of[METRIC_GHZ], 3.74, 1e-4);
}

UNIT_TEST(turns_that_begin_late_are_scaled_at_once)
{
    rig_run("zen", 1);
    rig_tick(100);
    stand_in->rival_share = 0.5;
    const double *of = rig_tick(0.25)->total.of;
    assert_near(of[METRIC_CYCLES], 1e9, 100);
    assert_near(of[METRIC_COVERAGE_PCT], 50, 1e-3);
}

UNIT_TEST(an_impossible_count_is_left_out)
{
    rig_run("zen", 1);
    rig_tick(1);
    stand_in->wild_counts = true;
    assert_true(isnan(rig_tick(1)->cpu[0].of[METRIC_INSTRUCTIONS]));
    assert_true(facts->flags & FLAG_IMPOSSIBLE_COUNT && facts->spoiled[METRIC_INSTRUCTIONS]);
    assert_near(TOTAL(1, METRIC_IPC), 2.4, 1e-4);
}

UNIT_TEST(groups_that_hotplug_has_split_are_opened_again)
{
    rig_run("zen", 16);
    stand_in_split_groups(1);
    assert_true(isnan(rig_tick(0.1)->cpu[1].of[METRIC_CYCLES]));
    assert_near(rig_tick(0.1)->cpu[1].of[METRIC_CYCLES], 4e8, 100);
    assert_int_equal(facts->flags, FLAG_CPUS_CHANGED);
}

UNIT_TEST(extra_events_go_where_there_is_room)
{
    wishes = (EventWishes){{"branch-misses", "cache-misses", "branches", "major-faults"},
                           .extra_count = 4};
    rig_run("zen", 1); /* six counters, of which the watchdog has one */
    const EventPlan *plan = sampler_plan(sampler);
    assert_int_equal(event_plan_find(plan, METRIC_FIRST_EXTRA + 1)->group, 1);
    assert_int_equal(event_plan_find(plan, METRIC_FIRST_EXTRA + 2)->group, 2);
    assert_int_equal(event_plan_find(plan, METRIC_FIRST_EXTRA + 3)->group, SOFTWARE_GROUP);
    assert_false(plan->regions_fit);
    wishes.region_counters = true;
    rig_run("zen", 1);
    assert_true(sampler_plan(sampler)->regions_fit);
}

UNIT_TEST(groups_are_tried_on_each_kind_of_core)
{
    for (int paranoid = 0; paranoid < 2; paranoid++) {
        /* The first group must leave the watchdog a counter, and the second is too much for an
         * E-core. */
        wishes = (EventWishes){{"L1-dcache-load-misses"}, .extra_count = 12};
        for (int i = 1; i < wishes.extra_count; i++)
            wishes.extra_names[i] = "branches";
        rig_boot("hybrid");
        stand_in->machine.paranoid = paranoid;
        rig_open();
        rig_start(SUBJECT_JOB);
        stand_in_load(20, NULL);
        const double *small = rig_tick(1)->cpu[19].of;
        assert_near(small[METRIC_IPC], 1.2, 1e-4);
        for (int i = 1; i < wishes.extra_count; i++)
            assert_near(small[METRIC_FIRST_EXTRA + i], 20000, 3);
        assert_true(isnan(small[METRIC_FIRST_EXTRA]) && isnan(small[METRIC_DCACHE_PREFETCHES]));
        assert_note(METRIC_FIRST_EXTRA, "on P-cores only");
        assert_note(METRIC_DCACHE_PREFETCHES, "on P-cores only");
    }
}

UNIT_TEST(markers_get_a_group_for_each_kind_of_core)
{
    static const char *const machines[] = {"hybrid", "big-little"};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        rig_run(machines[i], 0);
        RegionEvents events = event_plan_for_regions(sampler_plan(sampler));
        assert_true(events.count == 2 && events.pmu_count == 2);
        assert_true((events.pmu_types[0] == SMALL_PMU_TYPE) !=
                    (events.pmu_types[1] == SMALL_PMU_TYPE));
    }
}

UNIT_TEST(a_power9_cache_event_gets_its_helper)
{
    wishes = (EventWishes){{"r26080"}, .extra_count = 1}; /* PM_L2_LD_MISS */
    rig_boot("talos2");
    unsetenv("LIBPFM_FORCE_PMU");
    rig_open();
    rig_start(SUBJECT_JOB);
    stand_in_load(1, NULL);
    assert_near(TOTAL(1, METRIC_FIRST_EXTRA), 20000, 3);
}

UNIT_TEST(an_event_that_is_dropped_is_named)
{
    rig_boot("talos2");
    rig_open();
    stand_in->refused_later = 0x20054;
    rig_start(SUBJECT_JOB);
    stand_in_load(32, NULL);
    assert_true(isnan(TOTAL(1, METRIC_DCACHE_PREFETCHES)));
    assert_non_null(strstr(rig_missing(), "refused PM_L1_PREF"));
}

UNIT_TEST(in_a_guest_an_event_is_missing_until_it_has_counted)
{
    rig_run("cloud-vm", 1);
    const Sample *sample = rig_tick(0.1);
    assert_true(isnan(sample->total.of[METRIC_DCACHE_PREFETCHES]));
    assert_near(sample->total.of[METRIC_IPC], 2.4, 1e-4);
    assert_int_equal(sample->residency, RESIDENCY_SWITCHES);
    assert_false(metric_present(&facts->metrics, METRIC_DCACHE_PREFETCHES));
    assert_note(METRIC_DCACHE_PREFETCHES, "has not counted");
    stand_in->machine.filtered = false;
    sample = rig_tick(0.1);
    assert_near(sample->total.of[METRIC_DCACHE_PREFETCHES], 2000, 1);
    assert_true(metric_present(&facts->metrics, METRIC_DCACHE_PREFETCHES));
    assert_int_equal(sample->residency, RESIDENCY_ONE_THREAD_EVENT);
}

UNIT_TEST(watching_power10_leaves_out_the_idle_loop)
{
    rig_boot("power10");
    rig_open();
    rig_start(SUBJECT_MACHINE);
    stand_in_load(1, NULL);
    const double *of = rig_tick(1)->total.of;
    assert_near(of[METRIC_CYCLES], 3.74e9, 1e4);
    assert_near(of[METRIC_SMT1_PCT], 100, 0.01);
}

UNIT_TEST(a_nearly_idle_cpu_has_no_clock_rate)
{
    rig_boot("zen");
    rig_open();
    rig_start(SUBJECT_MACHINE);
    stand_in_load(2, NULL);
    rig_wait(0.015);
    stand_in_load(1, NULL);
    const Sample *sample = rig_tick(0.985);
    assert_true(sample->cpu[2].of[METRIC_JOB_S] > 0 && isnan(sample->cpu[2].of[METRIC_GHZ]));
    assert_near(sample->total.of[METRIC_GHZ], 4, 0.05);
    assert_near(TOTAL(0.02, METRIC_GHZ), 4,
                0.05); /* a short tick will do for a CPU that stays busy */
}

UNIT_TEST(events_that_may_not_be_watched_are_missing)
{
    rig_boot("zen");
    stand_in->machine.paranoid = 2;
    rig_open();
    rig_start(SUBJECT_MACHINE);
    assert_false(metric_present(&facts->metrics, METRIC_IPC));
    assert_note(METRIC_IPC, "perf_event_paranoid=0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_machine_gets_its_profile_in_as_few_groups_as_it_can),
        RIG_TEST(time_on_other_cpus_does_not_inflate_counts),
        RIG_TEST(a_tick_without_a_turn_is_missing_and_made_up_for),
        RIG_TEST(turns_that_begin_late_are_scaled_at_once),
        RIG_TEST(an_impossible_count_is_left_out),
        RIG_TEST(groups_that_hotplug_has_split_are_opened_again),
        RIG_TEST(extra_events_go_where_there_is_room),
        RIG_TEST(groups_are_tried_on_each_kind_of_core),
        RIG_TEST(markers_get_a_group_for_each_kind_of_core),
        RIG_TEST(a_power9_cache_event_gets_its_helper),
        RIG_TEST(an_event_that_is_dropped_is_named),
        RIG_TEST(in_a_guest_an_event_is_missing_until_it_has_counted),
        RIG_TEST(watching_power10_leaves_out_the_idle_loop),
        RIG_TEST(a_nearly_idle_cpu_has_no_clock_rate),
        RIG_TEST(events_that_may_not_be_watched_are_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
