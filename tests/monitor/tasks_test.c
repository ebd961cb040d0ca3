/* The probe of tasks on real children, and the arithmetic on made-up readings. */
#include <linux/futex.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analysis/other_work.h"
#include "analysis/time_ledger.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "probe/task_wait.h"
#include "probe/tasks.h"
#include "tests/unit.h"

static void need_native(void)
{
    const char *emulator = getenv("EMULATOR");
    if (emulator && *emulator)
        skip_because("under an emulator");
}

/* Reads until there are that many tasks, all asleep. */
static const TaskList *await_sleepers(TaskProbe *probe, size_t count, const char *name)
{
    for (int tries = 0; tries < 6000; tries++, usleep(10000)) {
        const TaskList *list = task_probe_read(probe);
        size_t found = 0;
        for (size_t i = 0; i < list->count; i++)
            found += list->items[i].state == 'S' && strcmp(list->items[i].name, name) == 0;
        if (found == count && list->count == count)
            return list;
    }
    fail_msg("there were never %zu tasks", count);
    return NULL;
}

UNIT_TEST(children_are_found_and_forgotten)
{
    enum { CHILDREN = 150 }; /* more than those whose details are all read each time */
    static const char name[] = "a) R 1 (\n\033";
    need_native();
    TaskProbe *probe = task_probe_open(TASKS_BELOW, getpid());
    pid_t children[CHILDREN];
    for (int i = 0; i < CHILDREN; i++) {
        children[i] = fork();
        assert_true(children[i] >= 0);
        if (children[i] == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            prctl(PR_SET_NAME, name);
            _exit(pause());
        }
    }
    const TaskList *list = await_sleepers(probe, CHILDREN, name);
    assert_int_equal(list->items[0].parent, getpid());
    assert_int_not_equal(list->items[0].wait, WAIT_NONE);
    assert_true(list->items[0].memory_bytes > 0 && list->items[0].total.cpu_s > 0);
    for (int i = CHILDREN; i-- > 0;) {
        kill(children[i], SIGKILL);
        waitpid(children[i], NULL, 0);
        if (i == 1)
            assert_int_equal(await_sleepers(probe, 1, name)->items[0].pid, children[0]);
    }
    assert_int_equal(task_probe_read(probe)->count, 0);
    task_probe_close(probe);
}

static pthread_barrier_t start_line;

static void *compute_if_told(void *told)
{
    pthread_barrier_wait(&start_line);
    while (told && clock_ns(CLOCK_THREAD_CPUTIME_ID) < 30000000)
        continue;
    pthread_barrier_wait(&start_line);
    return NULL;
}

UNIT_TEST(a_busy_thread_is_found_among_many)
{
    enum { THREADS = 300 };
    need_native();
    pthread_t threads[THREADS];
    pthread_barrier_init(&start_line, NULL, THREADS + 1);
    TaskProbe *probe = task_probe_open(TASKS_FROM, getpid());
    size_t before = task_probe_read(probe)->count;
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, compute_if_told, i ? NULL : threads), 0);
    for (int i = 0; i < 8; i++)
        task_probe_read(probe);
    assert_int_equal(task_probe_read(probe)->count, before + THREADS);
    pthread_barrier_wait(&start_line);
    bool seen = false;
    for (int tries = 0; !seen && tries < 6000; tries++, usleep(10000)) {
        const TaskList *list = task_probe_read(probe);
        for (size_t i = 0; i < list->count; i++)
            seen |= list->items[i].tid != getpid() && list->items[i].total.cpu_s >= 0.03;
    }
    assert_true(seen);
    pthread_barrier_wait(&start_line);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int tries = 0; task_probe_read(probe)->count != before; tries++, usleep(10000))
        assert_true(tries < 6000);
    task_probe_close(probe);
}

static WaitKind futex_wait(Task *task, int operation, unsigned value)
{
    char call[96];
    task->state = 'S';
    task_wait_classify(task, text_format(call, sizeof call, "%d 0x7f00 %#x %#x 0x0 0x0 0x0",
                                         SYS_futex, operation, value));
    return task->wait;
}

UNIT_TEST(a_mutex_is_told_from_a_barrier)
{
    Task task = {.pid = 4320};
    int timed = FUTEX_WAIT_BITSET | FUTEX_CLOCK_REALTIME;
    assert_int_equal(futex_wait(&task, FUTEX_WAIT_PRIVATE, 8), WAIT_NO_WORK);
    assert_int_equal(futex_wait(&task, timed, 4321), WAIT_NO_WORK); /* pthread_join */
    assert_int_equal(futex_wait(&task, timed, 3), WAIT_UNCLEAR);    /* a shared rwlock */
    assert_int_equal(futex_wait(&task, FUTEX_WAIT_PRIVATE, 0xffffffff), WAIT_LOCK);
    assert_int_equal(futex_wait(&task, FUTEX_WAIT_PRIVATE, 2), WAIT_PEER);
    assert_int_equal(futex_wait(&task, FUTEX_WAIT_PRIVATE, 2), WAIT_PEER);
    task.total.switches++;
    assert_int_equal(futex_wait(&task, FUTEX_WAIT_PRIVATE, 2), WAIT_LOCK);
    assert_int_equal(futex_wait(&task, timed | FUTEX_PRIVATE_FLAG, 2), WAIT_UNCLEAR);
    task_wait_classify(&task, "");
    assert_int_equal(task.wait, WAIT_UNCLEAR);
}

/* Each script has a letter for each second of one thread: r runs, q waits for a CPU, l sleeps on a
 * lock, n has no work, u sleeps on something unclear, and - has ended. The first is a main thread.
 */
static TimeLedger play(int threads, const char *const scripts[3])
{
    TimeLedger ledger = {.threads = threads};
    TaskTimes totals[3] = {0};
    for (size_t second = 0; scripts[0][second]; second++) {
        Task tasks[3];
        TaskList list = {tasks, .interval_s = 1};
        for (int i = 0; i < 3; i++) {
            char letter = scripts[i][second];
            TaskTimes recent = {letter == 'r', letter == 'q', 1};
            totals[i].cpu_s += recent.cpu_s;
            totals[i].waiting_s += recent.waiting_s;
            WaitKind wait = letter == 'l'   ? WAIT_LOCK
                            : letter == 'n' ? WAIT_NO_WORK
                            : letter == 'u' ? WAIT_UNCLEAR
                                            : WAIT_NONE;
            if (letter != '-')
                tasks[list.count++] = (Task){
                    1, 1 + i, .depth = i > 0, .total = totals[i], .recent = recent, .wait = wait};
        }
        time_ledger_add(&ledger, &list);
    }
    return ledger;
}

UNIT_TEST(sleep_is_blocked_only_where_it_costs)
{
    static const struct {
        const char *scripts[3];
        double blocked_s;
    } cases[] = {
        {{"nnnn", "rlrl", "lrlr"}, 4},   /* a lock */
        {{"uuuu", "ruru", "urur"}, 4},   /* a semaphore as a lock */
        {{"uuuu", "rr--", "uurr"}, 1.5}, /* an unfair one; the holder is taken to end at 2.5 */
        {{"rr--", "uurr", "----"}, 1.5}, /* the same, with the main thread as a worker */
        {{"rrrr", "uuur", "----"}, 0},   /* a serial part in such a main thread */
        {{"rrru", "uuur", "uuur"}, 0},   /* a serial part in the main thread */
        {{"nnnn", "rrrr", "uuur"}, 0},   /* a serial part in a worker */
        {{"nnnn", "rrrr", "rnnn"}, 0},   /* uneven shares */
        {{"llll", "rrrr", "rrrr"}, 0},   /* a helper thread */
        {{"uuuu", "uuuu", "uuuu"}, 8},   /* a slow peer elsewhere */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TimeLedger ledger = play(2, cases[i].scripts);
        assert_near(time_ledger_blocked_s(&ledger, 4), cases[i].blocked_s, 1e-9);
        time_ledger_free(&ledger);
    }
}

UNIT_TEST(unseen_time_is_like_the_rest)
{
    TimeLedger ledger = play(2, (const char *const[]){"nnnn", "rqrq", "qrqr"});
    assert_near(time_ledger_waiting_s(&ledger, 5), 5, 1e-9);
    time_ledger_free(&ledger);
    assert_true(isnan(time_ledger_waiting_s(&ledger, 5)) &&
                isnan(time_ledger_blocked_s(&ledger, 5)));
    ledger = play(2, (const char *const[]){"nnnn", "rrrr", "uuuu"}); /* a serial part goes on */
    assert_near(time_ledger_blocked_s(&ledger, 5), 0, 1e-9);
    time_ledger_free(&ledger);
    ledger = play(2, (const char *const[]){"nnnnn", "rrr--", "uuurr"}); /* an unfair lock */
    assert_near(time_ledger_blocked_s(&ledger, 6), 2.5, 1e-9);
    time_ledger_free(&ledger);
}

UNIT_TEST(only_strangers_on_the_jobs_cores_are_named)
{
    Topology topology;
    topology_init(&topology, 4);
    for (int cpu = 0; cpu < 4; cpu++)
        topology.cpus[cpu] = (Cpu){.present = true, .online = true, .core = cpu / 2};
    topology_index(&topology);
    CpuSet cpus = {0};
    cpuset_add(&cpus, 0);
    Task tasks[] = {
        {10, 10, 1, "smtmon", .recent.cpu_s = 1},
        {11, 11, 10, .name = "job-keeper"},
        {12, 12, 11, "job", .recent.cpu_s = 2},
        {20, 20, 1, "far", .cpu = 2, .recent.cpu_s = 2},
        {30, 30, 1, "small\033", .recent.cpu_s = 0.5},
        {40, 40, 1, "sibling", .cpu = 1, .recent.cpu_s = 0.5},
        {40, 41, 1, "its thread", .cpu = 1, .recent.cpu_s = 1},
        {50, 50, 1, "tiny", .recent.cpu_s = 0.01},
    };
    OtherWork work = {0};
    char text[OTHER_WORK_TEXT_MAX];
    assert_string_equal(other_work_describe(&work, text), "");
    for (int i = 0; i < 2; i++)
        other_work_add(&work, &(TaskList){tasks, COUNT_OF(tasks), .interval_s = 2},
                       &(OwnWork){10, 11, &topology, &cpus});
    assert_string_equal(other_work_describe(&work, text),
                        "sibling (pid 40, 75% of a CPU), small^[ (pid 30, 25%)");
    topology_free(&topology);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_are_found_and_forgotten),
        cmocka_unit_test(a_busy_thread_is_found_among_many),
        cmocka_unit_test(a_mutex_is_told_from_a_barrier),
        cmocka_unit_test(sleep_is_blocked_only_where_it_costs),
        cmocka_unit_test(unseen_time_is_like_the_rest),
        cmocka_unit_test(only_strangers_on_the_jobs_cores_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
