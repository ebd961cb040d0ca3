/* The arithmetic of a tick. The POWER9 counts are those that the Raptor Computing Systems wiki
 * publishes in "SMT profiling with Debian and perf". */
#include "analysis/busy_time.h"
#include "analysis/overlap.h"
#include "analysis/quality.h"
#include "analysis/residency.h"
#include "analysis/tally.h"
#include "base/memory.h"
#include "tests/unit.h"

static const MetricSet metrics = {.count = METRIC_FIRST_EXTRA};

static Values shares_of(double cycles, double st, double smt2, double smt4)
{
    Counts counts;
    Values values;
    double weights[SMT_MODES];
    counts_clear(&counts);
    values_clear(&values);
    counts.of[METRIC_CYCLES] = cycles;
    counts.of[COUNTER_MODE_CYCLES] = st;
    counts.of[COUNTER_MODE_CYCLES + 1] = smt2;
    counts.of[COUNTER_MODE_CYCLES + 2] = smt4;
    if (residency_from_counts(&counts, weights))
        residency_store(&values, weights);
    return values;
}

UNIT_TEST(power9_modes_give_the_published_shares)
{
    assert_near(shares_of(55169308915, 619051411, NAN, 0).of[METRIC_SMT2_PCT], 98.9, 0.05);
    /* Here multiplexing made the modes add up to more than the cycles. */
    Values smt4 = shares_of(77085115514, 55370664, NAN, 77209022034);
    assert_near(smt4.of[METRIC_SMT2_PCT], 0, 0);
    assert_near(smt4.of[METRIC_SMT4_PCT], 99.93, 0.01);
    assert_near(shares_of(1000, 100, 200, NAN).of[METRIC_SMT4_PCT], 70, 1e-9);
    assert_true(isnan(shares_of(1000, 100, NAN, NAN).of[METRIC_SMT1_PCT]));
    assert_true(isnan(shares_of(0, 0, 0, NAN).of[METRIC_SMT4_PCT]));
}

UNIT_TEST(intel_shares_never_use_core_cycles)
{
    Counts counts;
    double weights[SMT_MODES];
    counts_clear(&counts);
    counts.of[METRIC_CYCLES] = 3e9;
    counts.of[COUNTER_ALONE] = 25;
    assert_false(residency_from_counts(&counts, weights));
    counts.of[COUNTER_DISTRIBUTED] = 25 + 75 / 2.0;
    assert_true(residency_from_counts(&counts, weights));
    assert_near(weights[1] / weights[0], 3, 1e-9);
    counts.of[COUNTER_DISTRIBUTED] = NAN;
    counts.of[COUNTER_BASE] = 50;
    assert_true(residency_from_counts(&counts, weights));
    assert_near(weights[1] / weights[0], 1, 1e-9);
}

UNIT_TEST(ipc_of_a_total_is_all_instructions_over_all_cycles)
{
    static const double published[][3] = {{56555412611, 42267506274, 1.34},
                                          {57106151065, 55169308915, 1.04},
                                          {56941217151, 77085115514, 0.74}};
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT_OF(published); i++) {
        Values total, part;
        TallyWeights weights = {0};
        double left[2] = {published[i][0], published[i][1]};
        values_clear(&total);
        values_clear(&part);
        for (int cpus = 32; cpus > 0; cpus--) {
            for (int k = 0; k < 2; k++) {
                double share = cpus > 1 ? (double)(1 + random_next(&seed) % 20) / 100 : 1;
                left[k] -= part.of[k ? METRIC_CYCLES : METRIC_INSTRUCTIONS] =
                    floor(left[k] * share);
            }
            part.of[METRIC_IPC] = part.of[METRIC_INSTRUCTIONS] / part.of[METRIC_CYCLES];
            tally_add(&total, &weights, &part, 1, &metrics);
        }
        assert_near(total.of[METRIC_INSTRUCTIONS], published[i][0], 0);
        assert_near(total.of[METRIC_IPC], published[i][2], 0.005);
        assert_true(isnan(total.of[METRIC_WATTS]));
    }
}

UNIT_TEST(independent_siblings_overlap_as_estimated)
{
    static const double busy[] = {0.9, 0.5, 0.2};
    Overlap overlap = {.threads = 4};
    double measured[SMT_MODES], estimated[SMT_MODES];
    uint64_t seed = 4;
    overlap_set_busy(&overlap, 3, true);
    for (int64_t step = 1; step <= 100000; step++) {
        for (int i = 0; i < 3; i++)
            overlap_set_busy(&overlap, i, (double)(random_next(&seed) % 1000) < 1000 * busy[i]);
        overlap_advance(&overlap, step * 10000);
    }
    overlap_take(&overlap, 3, measured);
    residency_estimate(busy, 3, estimated);
    assert_near(estimated[0], 0.1 * 0.5 * 0.8, 1e-12);
    for (int mode = 0; mode < SMT_MODES; mode++)
        assert_near(measured[mode], estimated[mode], 0.01);
    overlap_take(&overlap, 3, measured);
    assert_near(measured[1], 0, 0);
}

UNIT_TEST(rounding_in_proc_stat_is_not_work)
{
    const double step = 0.01, tick = 0.0137;
    for (int busy_pct = 0; busy_pct <= 60; busy_pct += 30) {
        double owed = 0, paid = 0, idle_rate = 1 - busy_pct / 100.0;
        for (int i = 0; i < 1000; i++) {
            double idle =
                floor((i + 1) * tick * idle_rate / step) - floor(i * tick * idle_rate / step);
            paid += busy_time_smooth(&owed, tick - idle * step, tick, step, step);
        }
        assert_near(paid, 1000 * tick * busy_pct / 100, busy_pct ? 0.2 : 0);
    }
}

typedef struct {
    double job_pct[4], other_pct[4], steal_pct, last_ghz;
} Scene;

/* Four seconds on two cores of two threads. */
static unsigned flags_of(Scene scene)
{
    Topology topology;
    Values cpus[4];
    CpuSet all = {{15}};
    Quality quality = {0};
    RunRow run;
    topology_init(&topology, 4);
    Sample sample = {.interval_s = 1, .cpu = cpus};
    values_clear(&sample.total);
    for (int cpu = 0; cpu < 4; cpu++) {
        topology.cpus[cpu] = (Cpu){.present = true, .online = true, .core = cpu / 2};
        cpus[cpu].of[METRIC_JOB_S] = scene.job_pct[cpu] / 100;
        cpus[cpu].of[METRIC_OTHER_PCT] = scene.other_pct[cpu];
        cpus[cpu].of[METRIC_STEAL_PCT] = scene.steal_pct;
        value_add(&sample.total.of[METRIC_JOB_S], cpus[cpu].of[METRIC_JOB_S]);
    }
    topology_index(&topology);
    for (int tick = 0; tick < 4; tick++) {
        sample.total.of[METRIC_GHZ] = tick >= 2 && scene.last_ghz ? scene.last_ghz : 3.8;
        quality_add(&quality, &sample, &topology, &all);
    }
    topology_free(&topology);
    run_clear(&run);
    run.elapsed_s = 4;
    assert_true(quality_flags(&quality, &run, &(MeasurementLimits){.shortest_run_s = 5}) &
                FLAG_SHORT_FOR_SENSOR);
    return quality_flags(&quality, &run, &(MeasurementLimits){.shortest_run_s = 1});
}

UNIT_TEST(runs_are_flagged_for_what_disturbed_them)
{
    assert_int_equal(flags_of((Scene){{100}, .other_pct = {0, 1, 100}}), 0);
    assert_int_equal(flags_of((Scene){{100}, .other_pct = {0, 50}}), FLAG_SHARED_CORES);
    assert_int_equal(flags_of((Scene){{100, 100}, .other_pct = {0, 0, 100, 100}}),
                     FLAG_SHARED_CORES);
    assert_int_equal(flags_of((Scene){{100}, .steal_pct = 10}), FLAG_STEAL);
    assert_int_equal(flags_of((Scene){{100}, .last_ghz = 3.7}), 0);
    assert_int_equal(flags_of((Scene){{100}, .last_ghz = 3.0}), FLAG_FREQUENCY_FELL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(power9_modes_give_the_published_shares),
        cmocka_unit_test(intel_shares_never_use_core_cycles),
        cmocka_unit_test(ipc_of_a_total_is_all_instructions_over_all_cycles),
        cmocka_unit_test(independent_siblings_overlap_as_estimated),
        cmocka_unit_test(rounding_in_proc_stat_is_not_work),
        cmocka_unit_test(runs_are_flagged_for_what_disturbed_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
