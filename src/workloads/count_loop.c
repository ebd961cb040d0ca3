#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/cpuset.h"
#include "base/file.h"
#include "base/memory.h"
#include "smtmon.h"
#include "workloads/crew.h"
#include "workloads/workloads.h"

enum { TURN_INSTRUCTIONS = 8, CHUNK_TURNS = 1 << 21, NEIGHBOUR_TURNS = 1 << 16 };

/* Six independent additions, a decrement and a branch: enough to keep a core's units busy, so that
 * a sibling has to take some away. */
#define SIX(add) add("%1") add("%2") add("%3") add("%4") add("%5") add("%6")
#if defined __x86_64__
#define ADD(r) "add $1, " r "\n"
#define LOOP SIX(ADD) "sub $1, %0\n jnz 1b"
#define REGISTER "+r"
#elif defined __powerpc64__
#define ADD(r) "addi " r ", " r ", 1\n"
#define LOOP SIX(ADD) "addic. %0, %0, -1\n bne 1b"
#define REGISTER "+b" /* not r0, which addi reads as zero */
#define CLOBBERS "cr0", "xer"
#elif defined __aarch64__
#define ADD(r) "add " r ", " r ", 1\n"
#define LOOP SIX(ADD) "subs %0, %0, 1\n b.ne 1b"
#define REGISTER "+r"
#endif
#ifndef CLOBBERS
#define CLOBBERS "cc"
#endif

/* Returns the instructions run, as the loop's own additions tell. */
static uint64_t take_turns(void *context __attribute__((unused)),
                           int thread __attribute__((unused)), uint64_t turns)
{
    uint64_t sums[6] = {0};
#ifdef LOOP
    __asm__ volatile(".p2align 5\n1:\n" LOOP
                     : REGISTER(turns), REGISTER(sums[0]), REGISTER(sums[1]), REGISTER(sums[2]),
                       REGISTER(sums[3]), REGISTER(sums[4]), REGISTER(sums[5])
                     :
                     : CLOBBERS);
#else
    (void)turns;
#endif
    return sums[0] * TURN_INSTRUCTIONS;
}

bool count_loop_run(uint64_t instructions, int threads, Error *error)
{
    uint64_t turns = (instructions + TURN_INSTRUCTIONS - 1) / TURN_INSTRUCTIONS;
    if (!crew_run(&(Crew){"count", threads, turns, CHUNK_TURNS, take_turns, NULL}, &instructions,
                  error))
        return false;
    if (instructions == 0)
        return error_set(error, "count-loop needs a 64-bit POWER, x86 or Arm processor");
    printf("%" PRIu64 " instructions in %d thread%s\n", instructions, threads,
           threads == 1 ? "" : "s");
    return true;
}

typedef struct {
    _Atomic int busy;
    _Atomic bool stop;
} Crowd;

static void *be_neighbour(void *argument)
{
    Crowd *crowd = argument;
    smtmon_region_begin("neighbour");
    crowd->busy++;
    while (!crowd->stop)
        take_turns(NULL, 0, NEIGHBOUR_TURNS);
    smtmon_region_end("neighbour");
    return NULL;
}

static bool move_to(pthread_t thread, int cpu, Error *error)
{
    CpuSet only = {0};
    cpuset_add(&only, cpu);
    errno = pthread_setaffinity_np(thread, sizeof only, (cpu_set_t *)&only);
    return errno == 0 || error_errno(error, "cannot move a thread to CPU %d", cpu);
}

/* The CPUs for neighbours: the siblings of `home` first, then other cores, and `home` itself only
 * if there is no other. */
static int list_places(const CpuSet *allowed, const CpuSet *core, int home, int *places)
{
    int count = 0;
    for (int on_core = 1; on_core >= 0; on_core--)
        cpuset_for_each (cpu, allowed)
            if (cpu != home && cpuset_has(core, cpu) == on_core)
                places[count++] = cpu;
    if (count == 0)
        places[count++] = home;
    return count;
}

/* Threads inherit the job's counters and cannot leave them. So the counted thread gets a CPU and a
 * region to itself, and its count shows in both. */
bool count_loop_run_crowded(uint64_t instructions, int neighbours, Error *error)
{
    CpuSet allowed, core = {0};
    if (sched_getaffinity(0, sizeof allowed, (cpu_set_t *)&allowed) != 0)
        return error_errno(error, "cannot read the CPUs that this job may use");
    int home = cpuset_next(&allowed, -1);
    char siblings[256];
    if (!file_read(siblings, sizeof siblings,
                   "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", home) ||
        !cpuset_parse(&core, siblings))
        return error_errno(error, "cannot read the siblings of CPU %d", home);
    int places[CPU_LIMIT], place_count = list_places(&allowed, &core, home, places);

    Crowd crowd = {0};
    pthread_t *handles = must_calloc((size_t)neighbours, sizeof *handles);
    int started = 0, on_core = 0;
    bool done = move_to(pthread_self(), home, error);
    while (done && started < neighbours) {
        int cpu = places[started % place_count];
        on_core += cpuset_has(&core, cpu);
        errno = pthread_create(&handles[started], NULL, be_neighbour, &crowd);
        done = errno ? error_errno(error, "cannot start a neighbour")
                     : move_to(handles[started++], cpu, error);
    }
    while (done && crowd.busy < neighbours)
        sched_yield();
    done = done && count_loop_run(instructions, 1, error);
    crowd.stop = true;
    while (started > 0)
        pthread_join(handles[--started], NULL);
    free(handles);
    if (done)
        printf("counted on CPU %d; busy neighbours: %d on its core, %d on other cores\n", home,
               on_core, neighbours - on_core);
    return done;
}
