#include "base/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

static bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* /dev/stdout and its like name a descriptor, even when a regular file is behind it. */
static bool names_descriptor(const char *path)
{
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           strncmp(path, "/proc/", 6) == 0;
}

static char *beside_target(const StagedFile *file, const char *name)
{
    char *copy = must_strdup(file->target);
    char *path = must_format("%s/%s", dirname(copy), name);
    free(copy);
    return path;
}

static char *hidden_name(const StagedFile *file)
{
    char name[64];
    text_format(name, sizeof name, ".partial-%d-%llx", getpid(),
                (long long)clock_ns(CLOCK_REALTIME));
    return beside_target(file, name);
}

static int open_staged(StagedFile *file)
{
    char *folder = beside_target(file, ".");
    int fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    free(folder);
    if (fd >= 0)
        return fd;
    /* NFS, for one, has no files without a name. */
    file->temporary = hidden_name(file);
    return open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static int open_path(StagedFile *file, const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT || !*path || path[strlen(path) - 1] == '/')
            return -1;
        file->target = must_strdup(path);
        return open_staged(file);
    }
    if (!S_ISREG(old.st_mode) || names_descriptor(path))
        return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    /* As a plain write would: respect and keep the old file's permissions, and follow links. */
    if (access(path, W_OK) != 0 || !(file->target = realpath(path, NULL)))
        return -1;
    int fd = open_staged(file);
    if (fd >= 0)
        fchmod(fd, old.st_mode & 0777);
    return fd;
}

bool staged_file_open(StagedFile *file, const char *path, Error *error)
{
    bool standard = is_standard_stream(path);
    *file = (StagedFile){.name = must_strdup(standard ? "standard output" : path)};
    file->fd = standard ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) : open_path(file, path);
    if (file->fd >= 0)
        return true;
    error_errno(error, "cannot write %s", file->name);
    staged_file_discard(file);
    return false;
}

/* linkat cannot replace a file, so a nameless one gets a hidden name first. */
static bool give_name(StagedFile *file)
{
    char self[32];
    text_format(self, sizeof self, "/proc/self/fd/%d", file->fd);
    file->temporary = hidden_name(file);
    return linkat(AT_FDCWD, self, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

bool staged_file_commit(StagedFile *file, Error *error)
{
    bool done = !file->target || file->temporary || give_name(file);
    if (done) {
        /* Network file systems report a full disk only now. */
        done = close(file->fd) == 0;
        file->fd = -1;
    }
    done = done && (!file->target || rename(file->temporary, file->target) == 0);
    if (done) {
        free(file->temporary);
        file->temporary = NULL;
    } else {
        error_errno(error, "cannot write %s", file->name);
    }
    staged_file_discard(file);
    return done;
}

static bool have_same_bytes(const char *first_path, const char *second_path)
{
    struct stat first_status, second_status;
    if (stat(first_path, &first_status) != 0 || stat(second_path, &second_status) != 0 ||
        !S_ISREG(second_status.st_mode) || first_status.st_size != second_status.st_size)
        return false;
    FILE *first = fopen(first_path, "re"), *second = fopen(second_path, "re");
    bool same = first && second;
    while (same && !feof(first)) {
        char ours[1 << 15], theirs[sizeof ours];
        size_t size = fread(ours, 1, sizeof ours, first);
        same = !ferror(first) && fread(theirs, 1, size, second) == size &&
               memcmp(ours, theirs, size) == 0;
    }
    if (first)
        fclose(first);
    if (second)
        fclose(second);
    return same;
}

/* Whether the file may get this name: it is free, and is then created so that no other process
 * takes it, or it holds the same bytes. On failure errno says why. */
static bool reserve_name(const StagedFile *file, const char *path, bool *created)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if ((*created = fd >= 0))
        return close(fd) == 0;
    int cause = errno;
    bool same = cause == EEXIST && have_same_bytes(file->temporary, path);
    errno = cause;
    return same;
}

char *staged_file_commit_beside(StagedFile *file, const char *path, Error *error)
{
    const char *extension = strrchr(path, '.');
    extension = extension && !strchr(extension, '/') ? extension : path + strlen(path);
    char *chosen = must_strdup(path);
    bool created = false, good = !file->target || file->temporary || give_name(file);
    for (int number = 2; good && file->target && !reserve_name(file, chosen, &created); number++) {
        good = errno == EEXIST;
        free(chosen);
        chosen = must_format("%.*s_%d%s", (int)(extension - path), path, number, extension);
    }
    if (good && file->target) {
        free(file->target);
        file->target = must_strdup(chosen);
    }
    if (!good) {
        error_errno(error, "cannot write %s", file->name);
        staged_file_discard(file);
    } else if (staged_file_commit(file, error)) {
        return chosen;
    }
    if (created)
        unlink(chosen);
    free(chosen);
    return NULL;
}

void staged_file_discard(StagedFile *file)
{
    if (file->fd >= 0)
        close(file->fd);
    if (file->temporary)
        unlink(file->temporary);
    free(file->name);
    free(file->target);
    free(file->temporary);
    *file = (StagedFile){.fd = -1};
}

static bool stat_stream(const char *path, int standard_fd, struct stat *status)
{
    return (is_standard_stream(path) ? fstat(standard_fd, status) : stat(path, status)) == 0;
}

bool staged_file_would_replace(const char *output, const char *input)
{
    struct stat out, in;
    return stat_stream(output, STDOUT_FILENO, &out) && stat_stream(input, STDIN_FILENO, &in) &&
           S_ISREG(out.st_mode) && out.st_dev == in.st_dev && out.st_ino == in.st_ino;
}
