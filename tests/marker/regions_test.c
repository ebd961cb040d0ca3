/* The probe, with marked_job at the other end. */
#include "tests/unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "marker/counters.h"
#include "probe/regions.h"

static const struct perf_event_attr software_events[] = {
    {PERF_TYPE_SOFTWARE, sizeof *software_events, PERF_COUNT_SW_PAGE_FAULTS, .exclude_kernel = 1},
    {PERF_TYPE_SOFTWARE, sizeof *software_events, PERF_COUNT_SW_TASK_CLOCK, .exclude_kernel = 1},
};

static RegionProbe *probe;
static RegionTable table;

static void open_probe(const struct perf_event_attr *events, int count)
{
    Error error;
    region_probe_close(probe);
    RegionEvents wanted = {count, .metrics = {METRIC_FAULTS, METRIC_JOB_S}};
    for (int i = 0; i < count; i++)
        wanted.events[i] = events[i];
    probe = region_probe_open(&wanted, &error);
    assert_non_null(probe);
}

/* Returns the wait status. */
static int run_with(int fd, const char *job)
{
    pid_t child = fork();
    if (child == 0) {
        char number[16];
        setenv(AREA_VARIABLE, text_format(number, sizeof number, "%d", dup(fd)), 1);
        execl("/bin/sh", "sh", "-c", "exec $EMULATOR tests/marker/marked_job $0", job, NULL);
        _exit(127);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void run(const char *job)
{
    assert_int_equal(run_with(region_probe_fd(probe), job), 0);
    region_probe_read(probe, true, &table);
}

static const Region *expect(size_t row, const char *name, int thread, int calls, int unbalanced)
{
    assert_true(row < table.count);
    const Region *region = &table.items[row];
    assert_string_equal(region->name, name);
    assert_int_equal(region->thread, thread);
    assert_int_equal(region->calls, calls);
    assert_int_equal(region->unbalanced, unbalanced);
    return region;
}

UNIT_TEST(recursion_counts_its_time_once)
{
    open_probe(NULL, 0);
    assert_true(isnan(region_probe_progress_pct(probe)));
    double start = clock_seconds();
    run("nested");
    const Region *outer = expect(0, "outer", 0, 1, 0), *inner = expect(1, "recursive", 0, 20, 0);
    assert_true(inner->time_s >= 0.02 && outer->time_s >= inner->time_s + 0.02);
    assert_true(outer->time_s <= clock_seconds() - start);
    assert_true(isnan(outer->counts[0]));
    assert_near(region_probe_progress_pct(probe), 25, 0);
}

UNIT_TEST(unbalanced_calls_spoil_no_others)
{
    open_probe(NULL, 0);
    run("unbalanced");
    const Region *clock = expect(0, "clock", 0, 1, 0), *leaky = expect(1, "leaky", 0, 1, 20);
    assert_true(leaky->time_s >= 0.02 && leaky->time_s <= clock->time_s);
    assert_true(isnan(expect(2, "stray", 0, 0, 1)->time_s));
    assert_int_equal(table.count, 3);
    assert_true(isnan(region_probe_progress_pct(probe)));
}

UNIT_TEST(threads_and_programs_get_rows_in_order)
{
    open_probe(NULL, 0);
    run("threads");
    assert_near(region_probe_progress_pct(probe), 100, 0);
    run("nested");
    run("threads");
    assert_int_equal(table.count, 18);
    expect(0, "outer", 8, 1, 0);
    for (int i = 0; i < 16; i++)
        expect(2 + (size_t)i, "work", i < 8 ? i : i + 1, 1000, 0);
}

UNIT_TEST(a_forked_child_is_a_new_thread)
{
    open_probe(NULL, 0);
    run("forked");
    assert_int_equal(table.count, 4);
    expect(0, "across", 0, 1, 0);
    expect(2, "touch", 0, 2, 0);
    expect(3, "touch", 1, 1, 0);
}

UNIT_TEST(a_crash_loses_nothing_that_had_ended)
{
    open_probe(NULL, 0);
    assert_true(WIFSIGNALED(run_with(region_probe_fd(probe), "crash")));
    region_probe_read(probe, false, &table);
    assert_true(expect(1, "fatal", 0, 0, 0)->time_s > 0);
    region_probe_read(probe, true, &table);
    expect(0, "before", 0, 1, 0);
    assert_true(isnan(expect(1, "fatal", 0, 0, 1)->time_s));
}

UNIT_TEST(long_names_stay_distinct_and_whole)
{
    open_probe(NULL, 0);
    run("names");
    assert_int_equal(table.count, 3);
    expect(0, "", 0, 1, 0);
    assert_string_not_equal(table.items[1].name, table.items[2].name);
    assert_int_equal(table.items[1].name[53], '~');
}

UNIT_TEST(markers_beyond_the_limit_are_counted)
{
    open_probe(NULL, 0);
    run("too-many");
    assert_int_equal(table.count, AREA_RECORDS);
    assert_int_equal(table.dropped, 10);
    expect(0, "0", 0, 2, 0);
}

UNIT_TEST(each_thread_counts_its_own_events)
{
    int fd = (int)syscall(SYS_perf_event_open, software_events, 0, -1, -1, 0);
    if (fd < 0)
        skip_because("perf events are not permitted");
    close(fd);
    open_probe(software_events, 2);
    run("forked");
    assert_int_equal(table.counters[1], METRIC_JOB_S);
    const Region *parent = expect(2, "touch", 0, 2, 0), *child = expect(3, "touch", 1, 1, 0);
    /* The sanitizers' own memory faults too. */
    assert_in_range(parent->counts[0], 200, 1500);
    assert_in_range(child->counts[0], 100, parent->counts[0] - 50);
    assert_true(child->counts[1] > 0);
    assert_in_range(expect(1, "idle", 0, 1, 0)->counts[0], 0, 20);

    /* Two kinds of core have a group each, which are added up. Here both count every fault. */
    Error error;
    double faults = child->counts[0];
    region_probe_close(probe);
    probe = region_probe_open(&(RegionEvents){1, {software_events[0]}, .pmu_count = 2}, &error);
    run("forked");
    assert_near(expect(3, "touch", 1, 1, 0)->counts[0] / faults, 2, 0.4);
}

UNIT_TEST(counters_that_cannot_be_had_are_missing)
{
    open_probe(&(struct perf_event_attr){.type = PERF_TYPE_SOFTWARE, .config = 9999}, 1);
    run("nested");
    assert_true(isnan(expect(0, "outer", 0, 1, 0)->counts[0]));
    open_probe(software_events, 2);
    run("starved");
    assert_true(isnan(expect(0, "starved", 0, 1, 0)->counts[0]));
}

UNIT_TEST(a_file_of_the_job_is_never_written)
{
    int fd = memfd_create("lookalike", 0);
    uint64_t magic = AREA_MAGIC;
    assert_int_equal(write(fd, &magic, sizeof magic), sizeof magic);
    assert_int_equal(ftruncate(fd, sizeof(MarkerArea)), 0);
    assert_int_equal(run_with(fd, "nested"), 0);
    uint64_t claimed = 1;
    assert_int_equal(pread(fd, &claimed, sizeof claimed, offsetof(MarkerArea, claimed)),
                     sizeof claimed);
    assert_int_equal(claimed, 0);
    close(fd);
}

UNIT_TEST(nothing_that_the_job_writes_does_harm)
{
    open_probe(software_events, 2);
    int fd = region_probe_fd(probe);
    assert_int_equal(ftruncate(fd, 0), -1);
    MarkerArea *area = mmap(NULL, sizeof *area, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    assert_ptr_not_equal(area, MAP_FAILED);
    uint64_t seed = 8;
    for (int round = 0; round < 20; round++) {
        for (char *byte = (char *)area; byte < (char *)&area->records[200]; byte++)
            *byte = (char)random_next(&seed);
        for (int i = 0; i < 200; i += 1 + round)
            area->records[i].thread %= 50;
        area->claimed >>= round % 2 ? 56 : 0;
        region_probe_read(probe, round % 3, &table);
        assert_in_range(table.count, 1, 200);
        assert_int_equal(table.counter_count, 2);
        assert_false(region_probe_progress_pct(probe) > 100);
        for (size_t i = 0; i < table.count; i++) {
            assert_non_null(memchr(table.items[i].name, 0, REGION_NAME_MAX));
            assert_true(table.items[i].thread >= 0 && !(table.items[i].time_s < 0));
            assert_true(i == 0 || strcmp(table.items[i - 1].name, table.items[i].name) <= 0);
        }
    }
    munmap(area, sizeof *area);
}

static struct perf_event_mmap_page page;

/* The kernel moves the event to another register during the first read. */
static uint64_t read_moving_register(uint32_t number)
{
    if (number == 2)
        return (UINT64_C(1) << 48) - 300;
    page.lock += 2;
    page.index = 3;
    page.offset = 1000;
    return 5;
}

UNIT_TEST(user_space_reads_retry_and_extend_the_sign)
{
    uint64_t value = 0;
    page = (struct perf_event_mmap_page){.index = 1, .pmc_width = 48, .cap_user_rdpmc = 1};
    assert_true(counter_page_read(&page, read_moving_register, &value));
    assert_int_equal(value, 700);
    page.index = 0;
    assert_false(counter_page_read(&page, read_moving_register, &value));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recursion_counts_its_time_once),
        cmocka_unit_test(unbalanced_calls_spoil_no_others),
        cmocka_unit_test(threads_and_programs_get_rows_in_order),
        cmocka_unit_test(a_forked_child_is_a_new_thread),
        cmocka_unit_test(a_crash_loses_nothing_that_had_ended),
        cmocka_unit_test(long_names_stay_distinct_and_whole),
        cmocka_unit_test(markers_beyond_the_limit_are_counted),
        cmocka_unit_test(each_thread_counts_its_own_events),
        cmocka_unit_test(counters_that_cannot_be_had_are_missing),
        cmocka_unit_test(a_file_of_the_job_is_never_written),
        cmocka_unit_test(nothing_that_the_job_writes_does_harm),
        cmocka_unit_test(user_space_reads_retry_and_extend_the_sign),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    region_probe_close(probe);
    return failures;
}
