#include "control/leftovers.h"

#include <math.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "probe/process_tree.h"

/* A process that made a session of its own means to be a daemon, so it gets less patience. */
static const double idle_daemon_s = 2, idle_child_s = 5;
/* Work may go on for this long, or for as long as the command took if that is longer. */
static const double working_s = 30;
static const double look_every_s = 0.25, least_work_cpu_s = 0.05;

static bool is_leftover(const ProcessTree *tree, const Process *process)
{
    return process->in_tree && process->pid != tree->root;
}

static double bytes_written(pid_t pid)
{
    char text[256];
    file_read(text, sizeof text, "/proc/%d/io", pid);
    return fmax(0, text_number_after(text, "wchar:"));
}

void leftovers_begin(Leftovers *leftovers, double command_s)
{
    double now = clock_seconds();
    *leftovers = (Leftovers){now + fmax(working_s, command_s), now + look_every_s, now, 0, 0};
}

/* Work is the use of a CPU or, for any but a daemon, writing. Returns how long they may be idle. */
static double look_for_work(Leftovers *leftovers, double now)
{
    ProcessTree tree = {.root = getpid()};
    process_tree_update(&tree);
    double written = 0, patience_s = idle_daemon_s;
    for (const Process *process = tree.all; process < tree.all + tree.count; process++) {
        pid_t session = is_leftover(&tree, process) ? getsid(process->pid) : -1;
        if (session == tree.root || session == getsid(getppid())) {
            patience_s = idle_child_s;
            written += bytes_written(process->pid);
        }
    }
    double cpu_s = process_tree_cpu_s(&tree) - (double)clock_ns(CLOCK_PROCESS_CPUTIME_ID) * 1e-9;
    process_tree_free(&tree);
    if (cpu_s >= leftovers->cpu_s + least_work_cpu_s || written != leftovers->written)
        *leftovers = (Leftovers){leftovers->give_up_at, leftovers->next_look, now, cpu_s, written};
    return patience_s;
}

bool leftovers_overdue(Leftovers *leftovers)
{
    double now = clock_seconds();
    if (!leftovers->next_look || now < leftovers->next_look)
        return false;
    leftovers->next_look = now + look_every_s;
    double patience_s = look_for_work(leftovers, now);
    return now > leftovers->last_worked + patience_s || now > leftovers->give_up_at;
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
