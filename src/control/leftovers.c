#include "control/leftovers.h"

#include <math.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "probe/process_tree.h"

/* A process that made a session of its own means to be a daemon, so it gets less patience. */
static const double idle_daemon_s = 2, idle_child_s = 5;
/* Work may go on for this long, or for as long as the command took if that is longer. One that is
 * getting through its input, as a compressor does, starts that time afresh, up to a limit. */
static const double working_s = 30, reading_s = 3600, least_read_bytes = 1 << 20;
static const double look_every_s = 0.25, least_work_cpu_s = 0.05;

typedef struct {
    double cpu_s;
    bool has_child;       /* one that is no daemon */
    double read, written; /* bytes, by those */
} LeftoverWork;

static bool is_leftover(const ProcessTree *tree, const Process *process)
{
    return process->in_tree && process->pid != tree->root;
}

static LeftoverWork measure_work(void)
{
    char text[256];
    ProcessTree tree = {.root = getpid()};
    process_tree_update(&tree);
    LeftoverWork work = {.cpu_s = process_tree_cpu_s(&tree) - clock_cpu_seconds()};
    for (const Process *process = tree.all; process < tree.all + tree.count; process++) {
        pid_t session = is_leftover(&tree, process) ? getsid(process->pid) : -1;
        if (session < 0 || (session != tree.root && session != getsid(getppid())))
            continue;
        file_read(text, sizeof text, "/proc/%d/io", process->pid);
        work.has_child = true;
        work.read += fmax(0, text_number_after(text, "rchar:"));
        work.written += fmax(0, text_number_after(text, "wchar:"));
    }
    process_tree_free(&tree);
    return work;
}

void leftovers_begin(Leftovers *leftovers, double command_s)
{
    double now = clock_seconds();
    *leftovers =
        (Leftovers){now, now + fmax(working_s, command_s), now + look_every_s, .last_worked = now};
}

static void note_work(Leftovers *leftovers, const LeftoverWork *work, double now)
{
    if (work->cpu_s >= leftovers->cpu_s + least_work_cpu_s || work->written != leftovers->written) {
        leftovers->last_worked = now;
        leftovers->cpu_s = work->cpu_s;
        leftovers->written = work->written;
    }
    if (fabs(work->read - leftovers->read) >= least_read_bytes &&
        now < leftovers->began + reading_s) {
        leftovers->give_up_at = fmax(leftovers->give_up_at, now + working_s);
        leftovers->read = work->read;
    }
}

bool leftovers_overdue(Leftovers *leftovers)
{
    double now = clock_seconds();
    if (!leftovers->next_look || now < leftovers->next_look)
        return false;
    leftovers->next_look = now + look_every_s;
    LeftoverWork work = measure_work();
    note_work(leftovers, &work, now);
    return now > leftovers->last_worked + (work.has_child ? idle_child_s : idle_daemon_s) ||
           now > leftovers->give_up_at;
}

void leftovers_name(char *text, size_t size)
{
    char name[32];
    ProcessTree tree = {.root = getpid()};
    process_tree_update(&tree);
    text[0] = '\0';
    for (const Process *process = tree.all; process < tree.all + tree.count; process++)
        if (is_leftover(&tree, process) &&
            file_read(name, sizeof name, "/proc/%d/comm", process->pid))
            text_append(text, size, "%s%s (%d)", *text ? ", " : "", name, process->pid);
    process_tree_free(&tree);
}
