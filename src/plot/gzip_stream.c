#include "plot/gzip_stream.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

static ssize_t read_inflated(void *file, char *bytes, size_t size)
{
    size_t count = gzfread(bytes, 1, size, file);
    int status;
    gzerror(file, &status);
    if (status != Z_OK && status != Z_ERRNO)
        errno = EBADMSG;
    return status == Z_OK ? (ssize_t)count : -1;
}

static int close_inflated(void *file)
{
    return gzclose(file) == Z_OK ? 0 : EOF;
}

FILE *gzip_stream_open(const char *path, Error *error)
{
    gzFile file = strcmp(path, "-") == 0 ? gzdopen(dup(STDIN_FILENO), "r") : gzopen(path, "re");
    cookie_io_functions_t functions = {.read = read_inflated, .close = close_inflated};
    FILE *stream = file ? fopencookie(file, "r", functions) : NULL;
    if (!stream)
        error_errno(error, "cannot open %s", path);
    return stream;
}
