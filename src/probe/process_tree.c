#include "probe/process_tree.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

bool process_read_stat(pid_t pid, unsigned long long fields[STAT_FIELDS])
{
    char text[1024];
    file_read(text, sizeof text, "/proc/%d/stat", pid);
    const char *at = strrchr(text, ')'); /* the name before it may hold anything */
    for (int field = STAT_STATE; at && field < STAT_FIELDS; field++) {
        at = strchr(at + 1, ' ');
        fields[field] = at ? strtoull(at, NULL, 10) : 0;
    }
    return at;
}

/* 0 if the process has gone. */
static pid_t parent_of(pid_t pid)
{
    unsigned long long fields[STAT_FIELDS];
    return process_read_stat(pid, fields) ? (pid_t)fields[STAT_PARENT] : 0;
}

/* Appends the numeric names in a folder, which /proc lists in ascending order. */
static void list_ids(const char *path, pid_t **ids, int *count)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id <= 0)
            continue;
        if (!(*count & (*count - 1))) /* doubles at each power of two */
            *ids = must_realloc(*ids, 2 * (size_t)*count, sizeof id);
        (*ids)[(*count)++] = id;
    }
    closedir(folder);
}

static int by_pid(const void *key, const void *process)
{
    return *(const pid_t *)key - ((const Process *)process)->pid;
}

static const Process *find(const ProcessTree *tree, pid_t pid)
{
    return tree->count ? bsearch(&pid, tree->all, tree->count, sizeof(Process), by_pid) : NULL;
}

void process_tree_update(ProcessTree *tree)
{
    pid_t *pids = NULL;
    int count = 0;
    list_ids("/proc", &pids, &count);
    Process *all = must_calloc((size_t)count, sizeof *all);
    for (int i = 0; i < count; i++) {
        const Process *known = find(tree, pids[i]);
        all[i] = known ? *known : (Process){pids[i], parent_of(pids[i]), pids[i] == tree->root};
    }
    free(pids);
    free(tree->all);
    tree->all = all;
    tree->count = (size_t)count;

    /* More than one pass only when pids have wrapped around. */
    for (bool grew = true; grew;) {
        grew = false;
        for (Process *process = all; process < all + count; process++) {
            const Process *parent = process->in_tree ? NULL : find(tree, process->parent);
            if (parent && parent->in_tree)
                grew = process->in_tree = true;
        }
    }
}

void process_tree_cpu_times(const ProcessTree *tree, double *user_s, double *sys_s)
{
    unsigned long long fields[STAT_FIELDS], user = 0, system = 0;
    for (size_t i = 0; i < tree->count; i++) {
        if (tree->all[i].in_tree && process_read_stat(tree->all[i].pid, fields)) {
            user += fields[STAT_UTIME] + fields[STAT_CUTIME];
            system += fields[STAT_STIME] + fields[STAT_CSTIME];
        }
    }
    *user_s = (double)user / (double)sysconf(_SC_CLK_TCK);
    *sys_s = (double)system / (double)sysconf(_SC_CLK_TCK);
}

double process_tree_cpu_s(const ProcessTree *tree)
{
    double user_s, sys_s;
    process_tree_cpu_times(tree, &user_s, &sys_s);
    return user_s + sys_s;
}

pid_t *process_tree_threads(const ProcessTree *tree, int *count)
{
    pid_t *threads = NULL;
    char path[64];
    *count = 0;
    for (size_t i = 0; i < tree->count; i++)
        if (tree->all[i].in_tree)
            list_ids(text_format(path, sizeof path, "/proc/%d/task", tree->all[i].pid), &threads,
                     count);
    return threads;
}

void process_signal_descendants(pid_t root, int number)
{
    ProcessTree tree = {.root = root};
    process_tree_update(&tree);
    for (size_t i = 0; i < tree.count; i++)
        if (tree.all[i].in_tree && tree.all[i].pid != root)
            kill(tree.all[i].pid, number);
    process_tree_free(&tree);
}

void process_tree_free(ProcessTree *tree)
{
    free(tree->all);
    *tree = (ProcessTree){0};
}

#ifndef SYS_pidfd_open /* as in the headers of RHEL 8 */
#define SYS_pidfd_open 434
#endif

int process_open(pid_t pid, Error *error)
{
    int fd = (int)syscall(SYS_pidfd_open, pid, 0);
    if (fd < 0 && errno == ENOSYS)
        error_set(error, "-p needs Linux 5.3 or later");
    else if (fd < 0)
        error_errno(error, "cannot watch process %d", pid);
    return fd;
}
