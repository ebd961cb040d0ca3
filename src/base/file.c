#include "base/file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/number.h"

__attribute__((format(printf, 2, 0))) static int open_formatted(int flags, const char *format,
                                                                va_list arguments)
{
    char path[PATH_MAX];
    vsnprintf(path, sizeof path, format, arguments);
    return open(path, flags | O_CLOEXEC);
}

static bool close_keeping_errno(int fd, bool result)
{
    int code = errno;
    close(fd);
    errno = code;
    return result;
}

static bool read_and_close(int fd, char *text, size_t size)
{
    text[0] = '\0';
    if (fd < 0)
        return false;
    size_t used = 0;
    ssize_t got = 0;
    while (used + 1 < size && (got = read(fd, text + used, size - 1 - used)) > 0)
        used += (size_t)got;
    used = strnlen(text, used);
    while (used && isspace((unsigned char)text[used - 1]))
        used--;
    text[used] = '\0';
    return close_keeping_errno(fd, got >= 0);
}

bool file_read(char *text, size_t size, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    int fd = open_formatted(O_RDONLY, path, arguments);
    va_end(arguments);
    return read_and_close(fd, text, size);
}

bool file_read_number(long long *value, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    int fd = open_formatted(O_RDONLY, path, arguments);
    va_end(arguments);
    char text[NUMBER_TEXT_MAX];
    if (!read_and_close(fd, text, sizeof text))
        return false;
    if (number_parse(text, LLONG_MIN, LLONG_MAX, value))
        return true;
    errno = EINVAL;
    return false;
}

bool file_write(const char *text, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    int fd = open_formatted(O_WRONLY | O_TRUNC, path, arguments);
    va_end(arguments);
    return fd >= 0 && close_keeping_errno(fd, file_write_all(fd, text, strlen(text)));
}

bool file_write_all(int fd, const void *bytes, size_t size)
{
    for (const char *next = bytes; size > 0;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, next, size));
        if (written < 0)
            return false;
        next += written;
        size -= (size_t)written;
    }
    return true;
}

const char *file_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

int file_temporary(void)
{
    char *path = must_format("%s/smtmon-XXXXXX", file_temporary_folder());
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd >= 0)
        unlink(path);
    free(path);
    return fd;
}

void file_close(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

bool file_write_unless_interrupted(int fd, const char *bytes, size_t size)
{
    while (size > 0) {
        sigset_t pending;
        size_t part = size < PIPE_BUF ? size : PIPE_BUF;
        if (poll(&(struct pollfd){fd, POLLOUT, 0}, 1, 200) > 0) {
            if (!file_write_all(fd, bytes, part))
                return false;
            bytes += part;
            size -= part;
        } else if (sigpending(&pending) == 0 &&
                   (sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM) ||
                    sigismember(&pending, SIGHUP))) {
            errno = EINTR;
            return false;
        }
    }
    return true;
}
