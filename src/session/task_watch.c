#include "session/task_watch.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "analysis/other_work.h"
#include "analysis/thread_use.h"
#include "analysis/time_ledger.h"
#include "base/clock.h"
#include "base/memory.h"
#include "probe/tasks.h"

/* The gap between two readings, in seconds. The job's is a share of the run so far, so a run of
 * any length gets enough of them. A reading costs about 2 us for each task. */
static const double job_gap_share = 1.0 / 6, job_gap_min = 0.02, job_gap_max = 1;
static const double machine_gap_in_watch = 2, machine_gap_in_job = 5, machine_gap_max = 30;
static const double gap_for_each_task = 0.5e-3, view_gap_min = 0.1;
static const double noticeable_other_s = 0.1;
enum { LAST_LOOK_MS = 40 };

typedef struct {
    TaskProbe *probe;
    const TaskList *list; /* NULL until it has been read in this run */
    double read_at, due;
} Readings;

struct TaskWatch {
    Snapshot *snapshot;
    double tick_s;
    bool headless, in_run, is_server;
    SubjectKind kind;
    OwnWork own;
    double began;
    Readings job, machine;
    double shared_s, recent_other_s;
    TimeLedger ledger;
    ThreadUse use;
    OtherWork others; /* over the run */
    char run_text[OTHER_WORK_TEXT_MAX], live_text[OTHER_WORK_TEXT_MAX];
};

TaskWatch *task_watch_open(Snapshot *snapshot, double tick_s, bool headless)
{
    TaskWatch *watch = must_calloc(1, sizeof *watch);
    *watch = (TaskWatch){snapshot, tick_s, .headless = headless};
    snapshot->other_work = watch->live_text;
    return watch;
}

void task_watch_begin(TaskWatch *watch, const Subject *subject, int threads)
{
    watch->in_run = true;
    watch->is_server = subject->client_cpus;
    watch->kind = watch->is_server ? SUBJECT_JOB : subject->kind;
    watch->own = (OwnWork){getpid(), subject->tree_root, watch->snapshot->topology, subject->cpus};
    watch->began = clock_seconds();
    watch->snapshot->tasks = NULL;
    task_probe_close(watch->job.probe);
    watch->job = (Readings){.read_at = watch->began, .due = watch->began + job_gap_min};
    if (subject->kind != SUBJECT_MACHINE)
        watch->job.probe = task_probe_open(
            subject->pid != subject->tree_root ? TASKS_BELOW : TASKS_FROM, subject->tree_root);
    if (watch->is_server) /* what it did before the load is not the run's */
        task_probe_read(watch->job.probe);
    watch->machine = (Readings){watch->machine.probe, .due = watch->began + job_gap_min};
    watch->shared_s = watch->recent_other_s = 0;
    watch->others = (OtherWork){0};
    watch->use = (ThreadUse){0};
    time_ledger_free(&watch->ledger);
    watch->ledger.threads = threads;
}

void task_watch_note_sample(TaskWatch *watch, const Sample *sample, double shared_s)
{
    double other_cpus =
        sample->total.of[METRIC_OTHER_PCT] / 100 * watch->snapshot->topology->online_count;
    double other_s =
        watch->kind == SUBJECT_JOB ? shared_s - watch->shared_s : other_cpus * sample->interval_s;
    watch->shared_s = shared_s;
    /* An average that forgets in about a second, so that a single coarse tick sets nothing off. */
    watch->recent_other_s = watch->recent_other_s * exp(-sample->interval_s) + fmax(0, other_s);
}

double task_watch_deadline(const TaskWatch *watch)
{
    bool before_tick = watch->job.due - watch->job.read_at < watch->tick_s;
    return watch->in_run && watch->kind == SUBJECT_JOB && before_tick ? watch->job.due : INFINITY;
}

static void take_reading(Readings *readings, double now, double gap)
{
    readings->list = task_probe_read(readings->probe);
    readings->read_at = now;
    readings->due = now + fmax(gap, gap_for_each_task * (double)readings->list->count);
}

static void read_job(TaskWatch *watch, double now)
{
    double gap = fmin(fmax(job_gap_share * (now - watch->began), job_gap_min), job_gap_max);
    take_reading(&watch->job, now, gap);
    time_ledger_add(&watch->ledger, watch->job.list);
    thread_use_add(&watch->use, watch->job.list, watch->own.job_cpus);
    watch->snapshot->tasks = watch->job.list;
}

static void read_machine(TaskWatch *watch, double now)
{
    Readings *machine = &watch->machine;
    bool is_first = !machine->list;
    double gap_max = watch->headless              ? machine_gap_max
                     : watch->kind == SUBJECT_JOB ? machine_gap_in_job
                                                  : machine_gap_in_watch;
    if (!machine->probe)
        machine->probe = task_probe_open(TASKS_MACHINE, 0);
    double gap = is_first ? 0 : 2 * (now - machine->read_at);
    take_reading(machine, now, fmin(gap, gap_max));
    if (watch->kind == SUBJECT_MACHINE)
        watch->snapshot->tasks = machine->list;
    if (is_first) /* its interval began before the run */
        return;
    OtherWork latest = {0};
    other_work_add(&latest, machine->list, &watch->own);
    other_work_add(&watch->others, machine->list, &watch->own);
    other_work_describe(&latest, watch->live_text);
}

void task_watch_update(TaskWatch *watch, bool view_is_open)
{
    if (!watch->in_run)
        return;
    double now = clock_seconds();
    Readings *shown = watch->job.probe ? &watch->job : &watch->machine;
    if (view_is_open) /* a little early, or a tick that comes sooner than the last would be missed
                       */
        shown->due = fmin(shown->due, shown->read_at + 0.8 * fmax(watch->tick_s, view_gap_min));
    if (watch->job.probe && now >= watch->job.due)
        read_job(watch, now);
    if (now < watch->machine.due)
        return;
    if (watch->recent_other_s > noticeable_other_s || watch->kind == SUBJECT_MACHINE)
        read_machine(watch, now);
    else
        watch->live_text[0] = '\0';
}

static const char *name_others(TaskWatch *watch)
{
    read_machine(watch, clock_seconds());
    /* The readings saw nobody, or were so close that whoever had a turn looks busy. What disturbed
     * the run is probably still at work. */
    if (watch->others.covered_s < LAST_LOOK_MS / 1e3 ||
        !*other_work_describe(&watch->others, watch->run_text)) {
        watch->others = (OtherWork){0};
        poll(NULL, 0, LAST_LOOK_MS);
        read_machine(watch, clock_seconds());
    }
    return other_work_describe(&watch->others, watch->run_text);
}

void task_watch_finish(TaskWatch *watch, RunRow *run)
{
    if (run && watch->kind == SUBJECT_JOB) {
        const TimeLedger *ledger = &watch->ledger;
        run->figures.waiting_s =
            time_ledger_waiting_s(ledger, run->figures.user_s + run->figures.sys_s);
        run->figures.blocked_s = time_ledger_blocked_s(ledger, run->elapsed_s);
        thread_use_note(&watch->use, run);
    }
    if (run && watch->ledger.peak_memory_bytes > 0)
        run->figures.peak_memory_bytes =
            fmax(run->figures.peak_memory_bytes, watch->ledger.peak_memory_bytes);
    if (run &&
        (run->flags & FLAG_SHARED_CORES || (watch->kind != SUBJECT_JOB && watch->machine.list)))
        run->other_work = name_others(watch);
    watch->in_run = false;
    watch->live_text[0] = '\0';
}

void task_watch_close(TaskWatch *watch)
{
    if (!watch)
        return;
    task_probe_close(watch->job.probe);
    task_probe_close(watch->machine.probe);
    time_ledger_free(&watch->ledger);
    free(watch);
}
