#include "record/append_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

enum { LINE_LIMIT = 1 << 20 };

bool append_file_open(AppendFile *file, Error *error)
{
    struct stat status;
    bool is_output = strcmp(file->path, "-") == 0;
    bool exists = is_output || stat(file->path, &status) == 0;
    file->is_stream = is_output || (exists && !S_ISREG(status.st_mode));
    if (is_output)
        file->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    else if (file->is_stream)
        file->fd = open(file->path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    else
        file->fd =
            open(file->path, O_RDWR | O_APPEND | O_CLOEXEC | (exists ? 0 : O_CREAT | O_EXCL), 0666);
    if (file->fd < 0)
        return error_errno(error, "cannot write %s", file->path);
    file->created = !exists;
    if (file->is_stream)
        return true;
    /* Unlike lockf's, this lock lasts when the file is read and closed through another descriptor,
     * as --resume does. */
    struct flock whole_file = {.l_type = F_WRLCK};
    if (fcntl(file->fd, F_OFD_SETLK, &whole_file) != 0 && (errno == EACCES || errno == EAGAIN))
        return error_set(error, "another smtmon is recording to %s", file->path);
    file->size = exists ? status.st_size : 0;
    return true;
}

static bool cut(AppendFile *file, off_t size, Error *error)
{
    file->size = size;
    return ftruncate(file->fd, size) == 0 || error_errno(error, "cannot write %s", file->path);
}

bool append_file_empty(AppendFile *file, Error *error)
{
    return !file->size || cut(file, 0, error);
}

bool append_file_resume(AppendFile *file, const char *header, size_t header_size, int *last_run,
                        Error *error)
{
    if (!file->size)
        return true;
    char *text = must_calloc(LINE_LIMIT + 1, 1);
    bool ok = pread(file->fd, text, header_size, 0) == (ssize_t)header_size &&
              memcmp(text, header, header_size) == 0;
    off_t start = file->size > LINE_LIMIT ? file->size - LINE_LIMIT : 0;
    ssize_t size = pread(file->fd, text, LINE_LIMIT, start);
    const char *end = size > 0 ? memrchr(text, '\n', (size_t)size) : NULL;
    if (ok && end) {
        const char *before = memrchr(text, '\n', (size_t)(end - text));
        long run = before ? strtol(before + 1, NULL, 10) : 0;
        if (run > *last_run && run < INT_MAX / 2)
            *last_run = (int)run;
        ok = cut(file, start + (end + 1 - text), error);
    } else {
        ok =
            error_set(error,
                      "cannot resume %s: its columns are not the ones that this command writes "
                      "(other -e, --param or --metric options, or saved again by another program?)",
                      file->path);
    }
    free(text);
    return ok;
}

bool append_file_add(AppendFile *file, const char *bytes, size_t size, Error *error)
{
    if (file->is_stream ? file_write_unless_interrupted(file->fd, bytes, size)
                        : file_write_all(file->fd, bytes, size)) {
        file->size += (off_t)size;
        return true;
    }
    error_errno(error, "cannot write %s",
                strcmp(file->path, "-") == 0 ? "to standard output" : file->path);
    Error ignored;
    if (!file->is_stream)
        cut(file, file->size, &ignored);
    return false;
}

bool append_file_close(AppendFile *file, Error *error)
{
    bool ok =
        file->fd < 0 || close(file->fd) == 0 || error_errno(error, "cannot write %s", file->path);
    file->fd = -1;
    return ok;
}
