#include "probe/tasks.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "probe/task_wait.h"

/* Two things keep a reading cheap. Among more than FEW_TASKS, threads that hardly ran take turns to
 * have their details read: at every DETAIL_TURNS-th reading for each MANY_THREADS. And in a process
 * of MANY_THREADS whose use of CPU is steady, they take turns with their times too. */
enum { FEW_TASKS = 128, MANY_THREADS = 256, DETAIL_TURNS = 8, TIME_TURNS = 4, TEXT_MAX = 1 << 18 };
static const double busy_share = 0.02, steady_share = 0.1;

typedef enum { FILE_SCHEDSTAT, FILE_STAT, FILE_SYSCALL, FILE_CHILDREN, FILES } TaskFile;

/* The fields of a stat file, as proc(5) numbers them. */
enum {
    FIELD_PARENT = 4,
    FIELD_FLAGS = 9,
    FIELD_UTIME = 14,
    FIELD_STIME,
    FIELD_THREADS = 20,
    FIELD_RESIDENT = 24,
    FIELD_CPU = 39,
    KERNEL_THREAD_FLAG = 0x200000,
};

typedef struct {
    Task task;      /* first, for task_order */
    int fds[FILES]; /* -1 while closed */
    bool has_run;   /* since its details were read */
    bool gone;
    double skipped_s;     /* since its times were read */
    double process_cpu_s; /* kept in the first thread of a process of many */
} Followed;

struct TaskProbe {
    TaskScope scope;
    Followed root;
    Followed *all;
    size_t count, sorted_count, capacity;
    TaskList list;
    size_t runnable; /* in `list` */
    unsigned readings;
    double read_at, earlier_interval_s;
    bool has_schedstat;
    int fd_limit; /* descriptors from here up are left to the rest of the program */
    char *text;
};

static Followed follow(pid_t pid, pid_t tid, int depth)
{
    return (Followed){.task = {pid, tid, .is_new = true, .depth = depth + (tid != pid)},
                      .fds = {-1, -1, -1, -1}};
}

static void close_files(Followed *followed)
{
    for (int file = 0; file < FILES; file++)
        if (followed->fds[file] >= 0)
            close(followed->fds[file]);
}

/* Into probe->text. Opening costs several times more than reading, so files stay open. */
static bool read_file(TaskProbe *probe, Followed *followed, TaskFile file)
{
    static const char *const names[FILES] = {"schedstat", "stat", "syscall", "children"};
    char path[64];
    int fd = followed->fds[file];
    if (fd < 0)
        fd = open(text_format(path, sizeof path, "/proc/%d/task/%d/%s", followed->task.pid,
                              followed->task.tid, names[file]),
                  O_RDONLY | O_CLOEXEC);
    ssize_t size = 0, got;
    do { /* the kernel gives a page at a time */
        got = fd < 0 ? -1 : pread(fd, probe->text + size, (size_t)(TEXT_MAX - 1 - size), size);
        size += got > 0 ? got : 0;
    } while (got > 4000);
    probe->text[size] = '\0';
    bool keep = fd < probe->fd_limit && (file == FILE_SCHEDSTAT || probe->count <= FEW_TASKS);
    if (!keep && fd >= 0)
        close(fd);
    followed->fds[file] = keep ? fd : -1;
    return size > 0;
}

static bool is_known(const TaskProbe *probe, pid_t pid, pid_t tid)
{
    return probe->sorted_count && bsearch(&(Task){pid, .tid = tid}, probe->all, probe->sorted_count,
                                          sizeof(Followed), task_order);
}

/* The next number among a folder's names, or 0 after closing the folder. */
static pid_t next_id(DIR *folder)
{
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (entry->d_name[0] != '.' && entry->d_name[0] <= '9')
            return (pid_t)strtol(entry->d_name, NULL, 10);
    if (folder)
        closedir(folder);
    return 0;
}

/* This and all that calls it may move probe->all. */
static void add_threads(TaskProbe *probe, pid_t pid, int depth)
{
    char path[32];
    DIR *folder = opendir(text_format(path, sizeof path, "/proc/%d/task", pid));
    for (pid_t tid; (tid = next_id(folder));) {
        if (is_known(probe, pid, tid))
            continue;
        if (probe->count == probe->capacity) {
            probe->capacity = 2 * probe->capacity + 16;
            probe->all = must_realloc(probe->all, probe->capacity, sizeof(Followed));
            probe->list.items = must_realloc(probe->list.items, probe->capacity, sizeof(Task));
        }
        probe->all[probe->count++] = follow(pid, tid, depth);
    }
}

static int process_depth(const Task *task)
{
    return task->depth - (task->tid != task->pid);
}

static void add_children(TaskProbe *probe, Followed *parent)
{
    int depth = process_depth(&parent->task) + 2;
    read_file(probe, parent, FILE_CHILDREN);
    char *at = probe->text;
    for (pid_t pid; (pid = (pid_t)strtol(at, &at, 10)) > 0;)
        if (!is_known(probe, pid, pid))
            add_threads(probe, pid, depth);
}

static void add_processes(TaskProbe *probe)
{
    if (probe->scope == TASKS_BELOW) {
        add_children(probe, &probe->root); /* which adopts the orphans */
    } else if (probe->scope == TASKS_MACHINE) {
        DIR *folder = opendir("/proc");
        for (pid_t pid; (pid = next_id(folder));)
            if (!is_known(probe, pid, pid))
                add_threads(probe, pid, 0);
    } else if (!probe->readings) {
        add_threads(probe, probe->root.task.pid, 0);
    }
}

static TaskTimes scaled(TaskTimes times, double factor)
{
    return (TaskTimes){times.cpu_s * factor, times.waiting_s * factor, times.switches * factor};
}

static void set_times(const TaskProbe *probe, Followed *followed, TaskTimes total)
{
    Task *task = &followed->task;
    task->recent =
        (TaskTimes){total.cpu_s - task->total.cpu_s, total.waiting_s - task->total.waiting_s,
                    total.switches - task->total.switches};
    if (followed->skipped_s > 0)
        task->recent = scaled(task->recent, probe->list.interval_s /
                                                (probe->list.interval_s + followed->skipped_s));
    task->total = total;
    followed->skipped_s = 0;
}

static void read_times(TaskProbe *probe, Followed *followed)
{
    Task *task = &followed->task;
    followed->gone = !read_file(probe, followed, FILE_SCHEDSTAT);
    char *at = probe->text;
    TaskTimes total;
    total.cpu_s = (double)strtoull(at, &at, 10) * 1e-9;
    total.waiting_s = (double)strtoull(at, &at, 10) * 1e-9;
    total.switches = (double)strtoull(at, &at, 10);
    bool ran = total.cpu_s != task->total.cpu_s || total.switches != task->total.switches;
    /* The kernel counts a wait only when it ends. */
    bool still_queued = !ran && !followed->has_run && task->state == 'R';
    total.waiting_s = fmax(total.waiting_s,
                           task->total.waiting_s +
                               (still_queued ? probe->list.interval_s + followed->skipped_s : 0));
    followed->has_run |= ran;
    set_times(probe, followed, total);
}

/* Returns the number of threads in the process, or 0 if this one has gone. */
static size_t read_stat(TaskProbe *probe, Followed *followed)
{
    Task *task = &followed->task;
    read_file(probe, followed, FILE_STAT);
    char *name = strchr(probe->text, '('), *at = strrchr(probe->text, ')');
    followed->gone = !name || !at || strlen(at) < 3;
    if (followed->gone)
        return 0;
    *at = '\0';
    text_format(task->name, sizeof task->name, "%s", name + 1);
    task->state = at[2];
    at += 3;
    unsigned long long fields[FIELD_CPU + 1];
    for (int field = FIELD_PARENT; field <= FIELD_CPU; field++)
        fields[field] = strtoull(at, &at, 10);
    task->parent = (pid_t)fields[FIELD_PARENT];
    task->in_kernel = fields[FIELD_FLAGS] & KERNEL_THREAD_FLAG;
    task->memory_bytes = (double)fields[FIELD_RESIDENT] * getpagesize();
    task->cpu = (int)fields[FIELD_CPU];
    if (!probe->has_schedstat) {
        double ticks = (double)(fields[FIELD_UTIME] + fields[FIELD_STIME]);
        set_times(probe, followed, (TaskTimes){ticks / (double)sysconf(_SC_CLK_TCK), NAN, NAN});
    }
    return fields[FIELD_THREADS];
}

static bool has_turn(const TaskProbe *probe, const Task *task, size_t turns)
{
    return ((unsigned)task->tid + probe->readings) % turns == 0;
}

static bool needs_details(const TaskProbe *probe, const Followed *followed)
{
    const Task *task = &followed->task;
    double interval_s = probe->list.interval_s;
    if (task->is_new || !probe->has_schedstat ||
        has_turn(probe, task, DETAIL_TURNS * (1 + probe->sorted_count / MANY_THREADS)))
        return true;
    bool state_is_doubtful = task->state == 'R' ? probe->runnable <= FEW_TASKS / 2
                                                : task->recent.waiting_s > interval_s / 2;
    return followed->has_run && (probe->count <= FEW_TASKS || state_is_doubtful ||
                                 task->recent.cpu_s > busy_share * interval_s);
}

/* Returns the number of threads in its process, or 0 if that was not read. */
static size_t read_thread(TaskProbe *probe, size_t index)
{
    Followed *followed = &probe->all[index];
    if (probe->has_schedstat)
        read_times(probe, followed);
    if (followed->gone || !needs_details(probe, followed))
        return 0;
    char old_state = followed->task.state;
    size_t threads = read_stat(probe, followed);
    bool changed = followed->has_run || followed->task.state != old_state || !probe->has_schedstat;
    followed->has_run = false;
    if (!threads || !changed || probe->scope == TASKS_MACHINE)
        return threads;
    bool in_call = followed->task.state != 'R' && read_file(probe, followed, FILE_SYSCALL);
    task_wait_classify(&followed->task, in_call ? probe->text : "");
    add_children(probe, followed);
    return threads;
}

/* Takes the threads to go on as before, and returns whether the process's own clock agrees. */
static bool predict_times(TaskProbe *probe, size_t first, size_t end)
{
    Followed *leader = &probe->all[first];
    clockid_t clock;
    struct timespec now;
    if (end - first < MANY_THREADS || !probe->has_schedstat ||
        clock_getcpuclockid(leader->task.pid, &clock) != 0 || clock_gettime(clock, &now) != 0)
        return false;
    double cpu_s = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
    double unexplained_s = cpu_s - leader->process_cpu_s;
    double tolerance_s = steady_share * (probe->list.interval_s + 2 * unexplained_s);
    leader->process_cpu_s = cpu_s;
    for (size_t i = first; i < end; i++) {
        Task *task = &probe->all[i].task;
        task->recent = scaled(task->recent, probe->list.interval_s / probe->earlier_interval_s);
        unexplained_s -= task->recent.cpu_s;
    }
    return fabs(unexplained_s) < tolerance_s;
}

static void read_process(TaskProbe *probe, size_t first, size_t end)
{
    bool is_steady = predict_times(probe, first, end);
    size_t alive = 0, threads = 0;
    double memory_bytes = 0;
    for (size_t i = first; i < end; i++) {
        Task *task = &probe->all[i].task;
        bool skip = is_steady && !task->is_new && !has_turn(probe, task, TIME_TURNS) &&
                    task->recent.cpu_s < busy_share * probe->list.interval_s;
        task->is_new = false;
        probe->all[i].skipped_s += skip ? probe->list.interval_s : 0;
        size_t told = skip ? 0 : read_thread(probe, i);
        alive += !probe->all[i].gone;
        threads = told ? told : threads;
        memory_bytes = told ? fmax(memory_bytes, probe->all[i].task.memory_bytes) : memory_bytes;
    }
    for (size_t i = first; threads && i < end; i++)
        probe->all[i].task.memory_bytes = memory_bytes;
    if (threads && threads < alive) /* so that the next reading finds all that have ended */
        probe->all[first].process_cpu_s = NAN;
    if (threads && threads != alive)
        add_threads(probe, probe->all[first].task.pid, process_depth(&probe->all[first].task));
}

static void publish(TaskProbe *probe)
{
    if (probe->count > probe->sorted_count)
        qsort(probe->all, probe->count, sizeof(Followed), task_order);
    size_t kept = probe->runnable = 0;
    for (size_t i = 0; i < probe->count; i++) {
        Followed *followed = &probe->all[i];
        /* A process that changed parents during the reading may have been found twice. */
        if (followed->gone || (kept && task_order(followed, &probe->all[kept - 1]) == 0)) {
            close_files(followed);
        } else {
            probe->runnable += followed->task.state == 'R';
            probe->list.items[kept] = followed->task;
            probe->all[kept++] = *followed;
        }
    }
    probe->list.count = probe->sorted_count = probe->count = kept;
    static unsigned all_readings;
    probe->list.reading = ++all_readings;
    probe->readings++;
}

TaskProbe *task_probe_open(TaskScope scope, pid_t root)
{
    TaskProbe *probe = must_calloc(1, sizeof *probe);
    probe->scope = scope;
    probe->root = follow(root, root, 0);
    probe->read_at = scope == TASKS_BELOW ? clock_seconds() : NAN;
    return probe;
}

static void prepare_first_reading(TaskProbe *probe)
{
    probe->text = must_calloc(TEXT_MAX, 1);
    Followed self = follow(getpid(), getpid(), 0);
    probe->has_schedstat =
        read_file(probe, &self, FILE_SCHEDSTAT) && strcmp(probe->text, "0 0 0\n") != 0;
    probe->fd_limit = getdtablesize() / 2;
}

const TaskList *task_probe_read(TaskProbe *probe)
{
    if (!probe->text)
        prepare_first_reading(probe);
    double now = clock_seconds();
    probe->earlier_interval_s = probe->list.interval_s;
    probe->list.interval_s = now - probe->read_at;
    probe->read_at = now;
    for (size_t first = 0, end; first < probe->sorted_count; first = end) {
        end = task_process_end(&probe->list, first);
        read_process(probe, first, end);
    }
    add_processes(probe);
    for (size_t i = probe->sorted_count; i < probe->count; i++)
        read_thread(probe, i);
    publish(probe);
    return &probe->list;
}

void task_probe_close(TaskProbe *probe)
{
    if (!probe)
        return;
    for (size_t i = 0; i < probe->count; i++)
        close_files(&probe->all[i]);
    close_files(&probe->root);
    free(probe->all);
    free(probe->list.items);
    free(probe->text);
    free(probe);
}
