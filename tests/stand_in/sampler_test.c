/* The sampler's checks of power and residency, on machines that fail them. */
#include "base/memory.h"
#include "tests/stand_in/rig.h"

UNIT_TEST(every_tick_is_right_whatever_the_energy_counter_does)
{
    static const double speeds[] = {0.5, 1, 0, 0.93, 2}, intervals[] = {0.1, 0.01, 1};
    for (size_t i = 0; i < COUNT_OF(speeds) * COUNT_OF(intervals); i++) {
        double speed = speeds[i / COUNT_OF(intervals)],
               interval = intervals[i % COUNT_OF(intervals)];
        rig_boot("talos2");
        stand_in->machine.counter_speed = speed;
        rig_open();
        rig_start(SUBJECT_JOB);
        stand_in_load(8, NULL);
        double joules = 0;
        for (int tick = 1; tick * interval <= 3; tick++) {
            const double *of = rig_tick(interval)->total.of;
            joules += of[METRIC_JOULES];
            if (tick * interval > 0.05) /* the sensor needs one update to see the load */
                assert_near(of[METRIC_WATTS], 130, 130 * 0.02);
        }
        assert_near(joules, 390, 390 * 0.02);
        assert_int_equal(power_counter_check(sampler_power(sampler))->agreement,
                         speed == 1 ? ENERGY_AGREES : ENERGY_DISAGREES);
        assert_int_equal(strstr(rig_missing(), "energy counter not used") != NULL, speed != 1);
    }
}

UNIT_TEST(bursts_between_ticks_are_seen)
{
    uint64_t seed = 1;
    rig_run("talos2", 0);
    double before = stand_in->joules, joules = 0;
    for (int tick = 0; tick < 20; tick++) {
        double burst_s = 0.1 + (double)(random_next(&seed) % 500) / 1000;
        rig_wait(0.2);
        stand_in_load(32, NULL);
        rig_wait(burst_s);
        stand_in_load(0, NULL);
        joules += rig_tick(0.8 - burst_s)->total.of[METRIC_JOULES];
    }
    assert_near(joules / (stand_in->joules - before), 1, 0.03);
}

UNIT_TEST(a_counter_that_goes_wrong_loses_its_trust)
{
    rig_run("ac922", 8);
    rig_tick(5);
    assert_int_equal(power_counter_check(sampler_power(sampler))->agreement, ENERGY_AGREES);
    stand_in->machine.counter_speed = 0.5;
    for (int tick = 0; tick < 10; tick++)
        assert_near(rig_tick(0.1)->total.of[METRIC_WATTS], 130, 130 * 0.02);
    assert_int_equal(power_counter_check(sampler_power(sampler))->agreement, ENERGY_DISAGREES);
}

UNIT_TEST(a_sensor_that_ignores_the_load_is_frozen)
{
    rig_run("faulty-power9", 0);
    rig_tick(2);
    assert_false(facts->flags & FLAG_FROZEN_SENSOR);
    stand_in_load(8, NULL);
    rig_tick(2);
    assert_true(facts->flags & FLAG_FROZEN_SENSOR);
    stand_in->machine.frozen_meter = false;
    rig_tick(0.1);
    assert_false(facts->flags & FLAG_FROZEN_SENSOR);
}

UNIT_TEST(a_stuck_rapl_gives_way_to_the_next_sensor)
{
    rig_boot("zen");
    stand_in->machine.counter_speed = 0;
    stand_in->machine.heat_driver = "apm_xgene";
    stand_in_pass(0.1);
    stand_in->machine.meter = XGENE_METER;
    rig_open();
    rig_start(SUBJECT_NONE);
    assert_note(METRIC_WATTS, "RAPL");
    assert_true(isnan(rig_tick(0.5)->total.of[METRIC_WATTS]));
    rig_start(SUBJECT_JOB);
    assert_note(METRIC_WATTS, "CPU power");
    assert_near(rig_tick(0.5)->total.of[METRIC_WATTS], 25, 0.01);
}

UNIT_TEST(each_processor_has_its_temperature_and_watts)
{
    static const char *const machines[] = {"talos2", "hybrid", "zen", "ampere"};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        rig_run(machines[i], 4);
        const double *of = rig_tick(1)->total.of;
        assert_near(of[METRIC_WATTS], stand_in_watts(), 1);
        assert_near(of[METRIC_CELSIUS], 30 + stand_in_watts() / 4, 0.5);
        assert_false(facts->metrics.source[METRIC_WATTS].substitute);
    }
    rig_run("cloud-vm", 1);
    assert_true(isnan(rig_tick(1)->total.of[METRIC_CELSIUS]));
    assert_note(METRIC_CELSIUS, "no temperature sensor");
}

UNIT_TEST(residency_follows_the_busy_threads_on_every_machine)
{
    for (const StandInMachine *machine = stand_in_machines; machine->name; machine++) {
        for (int mode = 0; 1 << mode <= machine->threads && machine->threads > 1; mode++) {
            CpuSet core = {{(1UL << machine->threads) - 1}};
            rig_run(machine->name, 0);
            stand_in_load(1 << mode, &core);
            rig_tick(0.25);
            rig_tick(0.25);
            const double *shares = &rig_tick(0.25)->total.of[METRIC_SMT1_PCT];
            bool unmasked = machine->false_siblings && machine->pmu == POWER9_PMU && mode > 0;
            if (!(shares[unmasked ? 0 : mode] > 99) ||
                !(facts->flags & FLAG_FALSE_SIBLINGS) == unmasked)
                fail_msg("%s with %d threads: %g%%, flags %#x", machine->name, 1 << mode,
                         shares[mode], facts->flags);
        }
    }
}

UNIT_TEST(mode_events_that_are_contradicted_give_way)
{
    rig_run("smt8-partition", 0); /* needs no check */
    assert_int_equal(facts->residency, RESIDENCY_SWITCHES);

    rig_run("faulty-power9", 8);
    assert_int_equal(facts->residency, RESIDENCY_MODE_EVENTS);
    assert_near(rig_tick(0.1)->total.of[METRIC_SMT1_PCT], 100, 1);
    assert_int_equal(facts->residency, RESIDENCY_SWITCHES);
    assert_false(facts->spoiled[METRIC_SMT4_PCT]);
    assert_non_null(strstr(rig_missing(), "mode events not used"));

    rig_run("faulty-power9", 1); /* one thread needs two ticks to show it, and spoils the first */
    rig_tick(0.1);
    rig_tick(0.1);
    assert_true(facts->spoiled[METRIC_SMT4_PCT]);
    rig_tick(10);
    assert_false(facts->spoiled[METRIC_SMT4_PCT]);
}

/* Threads that are busy in turn, or together, for part of a tick. */
UNIT_TEST(uneven_work_contradicts_nothing)
{
    uint64_t seed = 2;
    rig_run("talos2", 0);
    for (int tick = 0; tick < 100; tick++) {
        for (int part = 0; part < 3; part++) {
            stand_in_load(32, &(CpuSet){{random_next(&seed)}});
            rig_wait((double)(random_next(&seed) % 60) / 1000);
        }
        rig_tick(0.005);
    }
    assert_int_equal(facts->residency, RESIDENCY_MODE_EVENTS);
}

UNIT_TEST(a_kernel_without_rapl_for_the_processor_is_named)
{
    rig_run("granite-rapids", 0);
    assert_non_null(strstr(power_fix(sampler_power(sampler)), "use a newer kernel: "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_tick_is_right_whatever_the_energy_counter_does),
        RIG_TEST(bursts_between_ticks_are_seen),
        RIG_TEST(a_counter_that_goes_wrong_loses_its_trust),
        RIG_TEST(a_sensor_that_ignores_the_load_is_frozen),
        RIG_TEST(a_stuck_rapl_gives_way_to_the_next_sensor),
        RIG_TEST(each_processor_has_its_temperature_and_watts),
        RIG_TEST(residency_follows_the_busy_threads_on_every_machine),
        RIG_TEST(mode_events_that_are_contradicted_give_way),
        RIG_TEST(uneven_work_contradicts_nothing),
        RIG_TEST(a_kernel_without_rapl_for_the_processor_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
