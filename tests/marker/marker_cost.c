/* marker_cost outside|time|software|hardware THREADS REGIONS
 * Prints the cycles that a begin and end pair adds to an empty loop, then to a chain of divisions,
 * then those of a call to smtmon_progress. Cycles are CPU time times an estimated clock rate. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/number.h"
#include "base/text.h"
#include "marker/area.h"
#include "probe/regions.h"
#include "smtmon.h"

enum { THREADS_MAX = 256, REGIONS_MAX = 1024, DIVISIONS = 100, TRIALS = 9, CALLS = 20480 };
enum { EMPTY, DIVIDING, PROGRESS, LOOPS };

static char names[REGIONS_MAX][16];
static long long regions;
static pthread_barrier_t together;

/* A chain of dependent additions takes a cycle a link (two on POWER8 and POWER9). */
static double cycles_per_ns(void)
{
    enum { LINKS = 1 << 22 };
#ifdef __powerpc64__
    const double latency = 2;
#else
    const double latency = 1;
#endif
    double best = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        int64_t start = clock_ns(CLOCK_THREAD_CPUTIME_ID), sum = 0;
#pragma GCC unroll 16
        for (int i = 0; i < LINKS; i++) {
            sum += start >> 32;
            __asm__ volatile("" : "+r"(sum));
        }
        best = fmax(best, latency * LINKS / (double)(clock_ns(CLOCK_THREAD_CPUTIME_ID) - start));
    }
    return best;
}

static double time_loop(int loop, bool marked)
{
    static volatile double divisor = 1.0000001;
    double quotient = 1;
    int64_t start = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    for (int call = 0, region = 0; call < CALLS; call++) {
        if (marked && loop == PROGRESS)
            smtmon_progress((uint64_t)call, 1000 * CALLS);
        if (marked && loop != PROGRESS)
            smtmon_region_begin(names[region]);
        for (int i = 0; loop == DIVIDING && i < DIVISIONS; i++)
            quotient /= divisor;
        if (marked && loop != PROGRESS)
            smtmon_region_end(names[region]);
        region = region + 1 < regions ? region + 1 : 0;
        __asm__ volatile("" : "+r"(region) : : "memory"); /* or the loop might vanish */
    }
    __asm__ volatile("" : : "g"(quotient));
    return (double)(clock_ns(CLOCK_THREAD_CPUTIME_ID) - start) / CALLS;
}

static void *measure(void *result)
{
    for (int loop = 0; loop < LOOPS; loop++) {
        double with = INFINITY, without = INFINITY;
        pthread_barrier_wait(&together);
        for (int trial = 0; trial < TRIALS; trial++) {
            with = fmin(with, time_loop(loop, true));
            without = fmin(without, time_loop(loop, false));
        }
        ((double *)result)[loop] = with - without;
    }
    return NULL;
}

static int be_job(int threads)
{
    static double results[THREADS_MAX][LOOPS];
    pthread_t handles[THREADS_MAX];
    for (int i = 0; i < regions; i++)
        text_format(names[i], sizeof names[i], "region %d", i);
    pthread_barrier_init(&together, NULL, (unsigned)threads);
    for (int i = 0; i < threads; i++)
        if (pthread_create(&handles[i], NULL, measure, results[i]) != 0)
            return EXIT_FAILURE;
    for (int i = 0; i < threads; i++)
        pthread_join(handles[i], NULL);
    double rate = cycles_per_ns();
    for (int loop = 0; loop < LOOPS; loop++) {
        double sum = 0;
        for (int i = 0; i < threads; i++)
            sum += results[i][loop];
        printf("%ld%s", lround(rate * sum / threads), loop < LOOPS - 1 ? " | " : "\n");
    }
    return EXIT_SUCCESS;
}

/* Fails if the markers did not take the path that was asked for. */
static int be_monitor(char **argv)
{
    bool hardware = strcmp(argv[1], "hardware") == 0;
    int count = strcmp(argv[1], "time") == 0 ? 0 : 2;
    RegionEvents events = {count, .metrics = {METRIC_CYCLES, METRIC_INSTRUCTIONS}};
    for (int i = 0; i < 2; i++)
        events.events[i] = (struct perf_event_attr){
            .type = hardware ? PERF_TYPE_HARDWARE : PERF_TYPE_SOFTWARE,
            .config = hardware ? PERF_COUNT_HW_CPU_CYCLES + i : PERF_COUNT_SW_TASK_CLOCK + i,
            .exclude_kernel = 1};
    Error error;
    RegionProbe *probe = region_probe_open(&events, &error);
    if (!probe)
        return error_print(&error, EXIT_FAILURE);
    if (fork() == 0) {
        char number[16];
        setenv(AREA_VARIABLE, text_format(number, sizeof number, "%d", dup(region_probe_fd(probe))),
               1);
        execl("/proc/self/exe", argv[0], "outside", argv[2], argv[3], NULL);
        _exit(EXIT_FAILURE);
    }
    int status = -1;
    wait(&status);
    RegionTable table;
    region_probe_read(probe, true, &table);
    bool taken = status == 0 && table.count > 0 && (count == 0 || table.items[0].counts[0] > 0);
    region_probe_close(probe);
    return taken ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    long long threads;
    if (argc != 4 || !number_parse(argv[2], 1, THREADS_MAX, &threads) ||
        !number_parse(argv[3], 1, REGIONS_MAX, &regions))
        return EXIT_USAGE;
    return strcmp(argv[1], "outside") == 0 ? be_job((int)threads) : be_monitor(argv);
}
