#include "analysis/time_ledger.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* Why a thread slept when it was last seen asleep. */
typedef enum {
    SLEEP_UNSEEN,
    SLEEP_IDLE,
    SLEEP_BLOCKED,
    SLEEP_BESIDE_PEER, /* blocked if the two take turns, idle if the peer just has more work */
} Sleep;

typedef struct ThreadRecord {
    pid_t pid, tid;
    pid_t peer_pid, peer_tid; /* the busiest that ran while it slept */
    Sleep sleep;
    bool seen_once;
    double asleep_s;                    /* in the latest interval */
    double busy_s, peer_busy_s;         /* running or waiting for a CPU, since they started */
    double busy_share, peer_busy_share; /* of the latest interval */
    double asleep_beside_peer_s;
    double charged_share; /* of the latest interval, as sleep that cost something */
} ThreadRecord;

/* What one reading shows of the job as a whole. */
typedef struct {
    const TaskList *tasks;
    const Task *leading; /* NULL if nothing runs */
    int threads, worker_depth;
} Scene;

enum { DEPTHS = 64 };
/* No scheduler preempts this often, so a thread with more switches a second must be sleeping. */
static const double preemptions_per_s = 1000;

/* The blocked time that is still to be added for a thread that has ended. It and its peer are taken
 * to have gone on as before for `unseen_s` after its last reading. Sleep beside a peer counts as
 * far as the peer's larger share of the work does not explain it. */
static double blocked_s_still_owed(ThreadRecord record, double unseen_s)
{
    double unseen_sleep_s = record.charged_share * unseen_s;
    double beside_peer_s =
        record.asleep_beside_peer_s + (record.sleep == SLEEP_BESIDE_PEER ? unseen_sleep_s : 0);
    double peer_surplus_s = record.peer_busy_s - record.busy_s +
                            (record.peer_busy_share - record.busy_share) * unseen_s;
    return (record.sleep == SLEEP_BLOCKED ? unseen_sleep_s : 0) +
           fmax(0, beside_peer_s - fmax(0, peer_surplus_s));
}

/* Gives `records` the order of `tasks`, and settles those of the threads that have ended. */
static void match_records(TimeLedger *ledger, const TaskList *tasks)
{
    ThreadRecord *records = must_calloc(tasks->count, sizeof *records);
    for (size_t i = 0; i < tasks->count; i++)
        records[i] = (ThreadRecord){tasks->items[i].pid, .tid = tasks->items[i].tid};
    for (size_t old = 0, i = 0; old < ledger->record_count; old++) {
        const ThreadRecord *record = &ledger->records[old];
        Task key = {record->pid, .tid = record->tid};
        while (i < tasks->count && task_order(&tasks->items[i], &key) < 0)
            i++;
        if (i < tasks->count && task_order(&tasks->items[i], &key) == 0)
            records[i] = *record;
        else
            ledger->blocked_s +=
                blocked_s_still_owed(*record, record->seen_once ? 0 : tasks->interval_s / 2);
    }
    free(ledger->records);
    ledger->records = records;
    ledger->record_count = tasks->count;
}

/* The thread that the sleepers are most likely waiting for: a worker rather than its parent. */
static const Task *find_leading(const TaskList *tasks)
{
    const Task *leading = NULL;
    for (const Task *task = tasks->items; task < tasks->items + tasks->count; task++)
        if ((task->wait == WAIT_NONE || task->wait == WAIT_DISK) &&
            (!leading || task->depth > leading->depth ||
             (task->depth == leading->depth &&
              task_busy_s(task->total) > task_busy_s(leading->total))))
            leading = task;
    return leading;
}

/* The least depth of the job's workers: the deepest tasks, as many as the setting has threads. */
static int worker_depth(const TaskList *tasks, int threads)
{
    int counts[DEPTHS] = {0}, depth = DEPTHS - 1;
    for (size_t i = 0; i < tasks->count; i++)
        counts[tasks->items[i].depth < DEPTHS ? tasks->items[i].depth : DEPTHS - 1]++;
    while (depth > 0 && (threads -= counts[depth]) > 0)
        depth--;
    return depth;
}

/* A parent is a peer of its children only if it is one of the workers. */
static Sleep judge_sleep(const Task *task, const Scene *scene)
{
    const Task *leading = scene->leading;
    if (task->wait != WAIT_UNCLEAR && task->wait != WAIT_PEER)
        return task->wait == WAIT_NO_WORK ? SLEEP_IDLE : SLEEP_BLOCKED;
    if (task->wait == WAIT_PEER && scene->threads > 2) /* a barrier's round steps by its threads */
        return SLEEP_BLOCKED;
    if (!leading) /* the whole job is waiting for something outside it */
        return SLEEP_BLOCKED;
    bool are_peers = task->wait == WAIT_PEER || task->depth == leading->depth ||
                     (task->depth > leading->depth && leading->depth >= scene->worker_depth) ||
                     (task->wait_object && task->wait_object == leading->wait_object);
    return are_peers ? SLEEP_BESIDE_PEER : SLEEP_IDLE;
}

/* A new thread stands for all those that came and went unseen: its state at this moment counts for
 * the whole interval. */
static TaskTimes times_in_interval(const Task *task, double interval_s)
{
    if (!task->is_new)
        return task->recent;
    double awake_s = task->wait == WAIT_NONE ? interval_s : 0, life_s = task_busy_s(task->total);
    double running = life_s > 0 ? task->total.cpu_s / life_s : task->total.switches > 0;
    double waiting_s = isnan(task->total.waiting_s) ? NAN : awake_s * (1 - running);
    return (TaskTimes){.cpu_s = awake_s * running, .waiting_s = waiting_s};
}

/* `candidate` may be NULL. */
static void follow_peer(ThreadRecord *record, const TaskList *tasks, const Task *candidate)
{
    Task key = {record->peer_pid, .tid = record->peer_tid};
    const Task *peer = bsearch(&key, tasks->items, tasks->count, sizeof key, task_order);
    if (candidate &&
        task_busy_s(candidate->total) > (peer ? task_busy_s(peer->total) : record->peer_busy_s))
        peer = candidate;
    if (!peer) { /* it ended at some time in the interval */
        record->peer_busy_s += record->peer_busy_share * tasks->interval_s / 2;
        record->peer_busy_share = 0;
        return;
    }
    record->peer_busy_share =
        task_busy_s(times_in_interval(peer, tasks->interval_s)) / tasks->interval_s;
    record->peer_pid = peer->pid;
    record->peer_tid = peer->tid;
    record->peer_busy_s = task_busy_s(peer->total);
}

static double memory_bytes(const TaskList *tasks)
{
    double sum = 0;
    for (size_t first = 0; first < tasks->count; first = task_process_end(tasks, first))
        sum += tasks->items[first].memory_bytes;
    return sum;
}

/* Returns how long the thread was busy in the interval. */
static double update_record(TimeLedger *ledger, const Scene *scene, size_t index)
{
    const TaskList *tasks = scene->tasks;
    const Task *task = &tasks->items[index];
    ThreadRecord *record = &ledger->records[index];
    TaskTimes times = times_in_interval(task, tasks->interval_s);
    ledger->cpu_s += times.cpu_s;
    ledger->waiting_s += times.waiting_s;
    bool naps =
        record->sleep == SLEEP_UNSEEN && times.switches > preemptions_per_s * tasks->interval_s;
    bool is_judged = task->wait != WAIT_NONE || naps;
    if (is_judged)
        record->sleep = task->wait == WAIT_NONE ? SLEEP_BESIDE_PEER : judge_sleep(task, scene);
    follow_peer(record, tasks,
                is_judged && record->sleep == SLEEP_BESIDE_PEER ? scene->leading : NULL);
    record->seen_once = task->is_new;
    record->busy_s = task_busy_s(task->total);
    record->busy_share = task_busy_s(times) / tasks->interval_s;
    record->asleep_s = fmax(0, tasks->interval_s - task_busy_s(times));
    return task_busy_s(times);
}

/* Sleep costs no more than `unused_s`: nothing while the setting's threads are all at work. */
static void charge_sleep(TimeLedger *ledger, double interval_s, double unused_s)
{
    ThreadRecord *end = ledger->records + ledger->record_count;
    double asleep_s[SLEEP_BESIDE_PEER + 1] = {0};
    for (const ThreadRecord *record = ledger->records; record < end; record++)
        asleep_s[record->sleep] += record->asleep_s;
    double blocked_s = fmin(asleep_s[SLEEP_BLOCKED], unused_s);
    double shares[SLEEP_BESIDE_PEER + 1] = {
        [SLEEP_BLOCKED] = fmin(1, blocked_s / asleep_s[SLEEP_BLOCKED]),
        [SLEEP_BESIDE_PEER] = fmin(1, (unused_s - blocked_s) / asleep_s[SLEEP_BESIDE_PEER]),
    };
    ledger->blocked_s += blocked_s;
    for (ThreadRecord *record = ledger->records; record < end; record++) {
        double charged_s = record->asleep_s * shares[record->sleep];
        record->charged_share = charged_s / interval_s;
        if (record->sleep == SLEEP_BESIDE_PEER)
            record->asleep_beside_peer_s += charged_s;
    }
}

void time_ledger_add(TimeLedger *ledger, const TaskList *tasks)
{
    ledger->peak_memory_bytes = fmax(ledger->peak_memory_bytes, memory_bytes(tasks));
    if (!(tasks->interval_s > 0) || !tasks->count)
        return;
    match_records(ledger, tasks);
    Scene scene = {tasks, find_leading(tasks), ledger->threads,
                   worker_depth(tasks, ledger->threads)};
    double unused_s = ledger->threads * tasks->interval_s;
    for (size_t i = 0; i < tasks->count; i++)
        unused_s -= update_record(ledger, &scene, i);
    charge_sleep(ledger, tasks->interval_s, fmax(0, unused_s));
    ledger->covered_s += tasks->interval_s;
}

/* The readings miss the end of each thread. That CPU time is taken to have waited like the rest. */
double time_ledger_waiting_s(const TimeLedger *ledger, double cpu_s)
{
    if (!ledger->covered_s)
        return NAN;
    return ledger->cpu_s > 0 ? ledger->waiting_s * cpu_s / ledger->cpu_s : ledger->waiting_s;
}

double time_ledger_blocked_s(const TimeLedger *ledger, double elapsed_s)
{
    if (!ledger->covered_s)
        return NAN;
    double blocked_s = ledger->blocked_s;
    for (size_t i = 0; i < ledger->record_count; i++)
        blocked_s +=
            blocked_s_still_owed(ledger->records[i], fmax(0, elapsed_s - ledger->covered_s));
    return blocked_s;
}

void time_ledger_free(TimeLedger *ledger)
{
    free(ledger->records);
    *ledger = (TimeLedger){0};
}
