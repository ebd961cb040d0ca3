/* The journal's first entry is the process itself. The others are the threads whose affinity
 * differed from its own; every other thread, also one born while confined, gets the first. */
#include "control/confinement.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "control/guardian.h"
#include "control/machine.h"
#include "control/pinning.h"
#include "probe/process_tree.h"

enum { PATH_SIZE = 96, PASSES_LIMIT = 20 };

struct Confinement {
    pid_t pid, guardian;
    char path[PATH_SIZE];
    int lock; /* on the journal */
    Journal journal;
    CpuSet found; /* the process's own affinity */
};

/* Only root can write to /run. A journal that outlives a reboot is harmless, since it names each
 * task by its start time too. */
static char *journal_folder(char folder[PATH_SIZE])
{
    return text_format(folder, PATH_SIZE, geteuid() ? "/tmp/smtmon-%d" : STATE_FOLDER, geteuid());
}

static bool is_own_folder(const char *folder)
{
    struct stat status;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

/* The caller frees them. */
static pid_t *list_threads(pid_t pid, int *count)
{
    ProcessTree tree = {.root = pid};
    process_tree_update(&tree);
    pid_t *threads = process_tree_threads(&tree, count);
    process_tree_free(&tree);
    return threads;
}

static const Saved *saved_for(const Journal *journal, pid_t thread)
{
    char name[TASK_NAME_SIZE];
    if (pinning_name_task(thread, name))
        for (int i = 0; i < journal->count; i++)
            if (strcmp(journal->entries[i].path, name) == 0)
                return &journal->entries[i];
    return NULL;
}

/* Gives each thread `cpus` or, if that is NULL, what it had. A thread that is not yet changed may
 * start another meanwhile, so it goes round until nothing changes. Returns 0, or an errno. */
static int set_affinities(const Journal *journal, pid_t pid, const CpuSet *cpus)
{
    int failure = 0;
    for (int pass = 0, changed = 1; changed && pass < PASSES_LIMIT; pass++) {
        int count;
        pid_t *threads = list_threads(pid, &count);
        changed = 0;
        for (int i = 0; i < count; i++) {
            CpuSet before, found, after;
            const Saved *saved = cpus ? NULL : saved_for(journal, threads[i]);
            if (!cpus)
                cpuset_parse(&found, (saved ? saved : journal->entries)->value);
            if (pinning_read(threads[i], &before) &&
                pinning_write(threads[i], cpus ? cpus : &found))
                changed += pinning_read(threads[i], &after) && !cpuset_equal(&before, &after);
            else if (errno != ESRCH)
                failure = errno;
        }
        free(threads);
    }
    return failure;
}

static void put_back(const Journal *journal)
{
    pid_t pid = journal->count ? (pid_t)strtol(journal->entries->path, NULL, 10) : 0;
    if (pid && saved_for(journal, pid) == journal->entries)
        set_affinities(journal, pid, NULL);
}

static bool replay(const char *path, Error *error)
{
    Journal journal = {.file = path};
    bool ok = journal_load(&journal, error);
    if (ok)
        put_back(&journal);
    journal_free(&journal);
    return ok;
}

static bool undo_after_kill(const void *path, Error *error)
{
    machine_await_restored();
    return replay(path, error) &&
           (unlink(path) == 0 || error_errno(error, "cannot remove %s", (const char *)path));
}

/* -1 while another smtmon, or its guardian, holds it. */
static int lock_journal(const char *path, int flags)
{
    int lock = open(path, O_RDONLY | O_CLOEXEC | flags, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        errno = EWOULDBLOCK;
        return -1;
    }
    return lock;
}

static bool save_thread(Confinement *self, pid_t thread, Error *error)
{
    CpuSet cpus;
    char name[TASK_NAME_SIZE], list[CPUSET_TEXT_MAX];
    if (!pinning_read(thread, &cpus) ||
        (self->journal.count && cpuset_equal(&cpus, &self->found)) ||
        !pinning_name_task(thread, name) || journal_has(&self->journal, name))
        return true;
    return journal_add(&self->journal, SAVED_TASK, name, cpuset_format(&cpus, list, sizeof list),
                       error);
}

static bool save_threads(Confinement *self, Error *error)
{
    int count;
    pid_t *threads = list_threads(self->pid, &count);
    bool ok = save_thread(self, self->pid, error);
    for (int i = 0; ok && i < count; i++)
        ok = save_thread(self, threads[i], error);
    free(threads);
    return ok;
}

/* What an earlier smtmon left confined is put back first, or that would be saved as the original.
 */
static bool take_journal(Confinement *self, Error *error)
{
    char folder[PATH_SIZE];
    mkdir(journal_folder(folder), 0755);
    if (!is_own_folder(folder))
        return error_set(error, "cannot keep a journal in %s: it is not this user's alone", folder);
    self->journal.file =
        text_format(self->path, sizeof self->path, "%s/affinity-%d", folder, self->pid);
    self->lock = lock_journal(self->path, O_CREAT);
    if (self->lock < 0)
        return errno == EWOULDBLOCK
                   ? error_set(error, "another smtmon is measuring process %d", self->pid)
                   : error_errno(error, "cannot write %s", self->path);
    return replay(self->path, error) &&
           (truncate(self->path, 0) == 0 || error_errno(error, "cannot write %s", self->path));
}

static bool check_permission(Confinement *self, Error *error)
{
    if (pinning_read(self->pid, &self->found) && pinning_write(self->pid, &self->found))
        return true;
    return errno == EPERM
               ? error_set(error,
                           "process %d is another user's: run smtmon as that user, or with sudo",
                           self->pid)
               : error_errno(error, "cannot confine process %d", self->pid);
}

Confinement *confinement_open(pid_t pid, Error *error)
{
    Confinement *self = must_calloc(1, sizeof *self);
    *self = (Confinement){.pid = pid, .lock = -1};
    if (take_journal(self, error) && check_permission(self, error) && save_threads(self, error))
        self->guardian =
            guardian_start(undo_after_kill, self->path, (int[]){self->lock, -1}, error);
    if (self->guardian)
        return self;
    confinement_close(self);
    return NULL;
}

bool confinement_apply(Confinement *self, const CpuSet *cpus, Error *error)
{
    if (!save_threads(self, error))
        return false;
    errno = set_affinities(&self->journal, self->pid, cpus);
    return !errno || error_errno(error, "cannot confine process %d to its CPUs", self->pid);
}

void confinement_lift(Confinement *self)
{
    put_back(&self->journal);
}

void confinement_close(Confinement *self)
{
    if (!self)
        return;
    if (self->guardian) {
        confinement_lift(self);
        guardian_dismiss(self->guardian);
    }
    if (self->lock >= 0) {
        unlink(self->path);
        close(self->lock);
    }
    journal_free(&self->journal);
    free(self);
}

bool confinement_restore_all(bool *changed, Error *error)
{
    char folder[PATH_SIZE], pattern[2 * PATH_SIZE];
    glob_t journals = {0};
    if (is_own_folder(journal_folder(folder)))
        glob(text_format(pattern, sizeof pattern, "%s/affinity-*", folder), 0, NULL, &journals);
    bool ok = true;
    for (size_t i = 0; ok && i < journals.gl_pathc; i++) {
        int lock = lock_journal(journals.gl_pathv[i], 0);
        if (lock < 0)
            continue;
        ok = undo_after_kill(journals.gl_pathv[i], error);
        *changed = true;
        close(lock);
    }
    globfree(&journals);
    return ok;
}
