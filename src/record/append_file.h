/* A file that only grows, and always ends with a whole batch of rows. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

typedef struct {
    char *path;
    int fd; /* -1 when closed */
    off_t size;
    bool is_stream, created;
} AppendFile;

/* Opens `path`, creating it if need be, and changes nothing in it. */
bool append_file_open(AppendFile *file, Error *error);
bool append_file_empty(AppendFile *file, Error *error);
/* Checks that the file starts with `header`, and drops a last line that was cut off. *last_run is
 * raised to the number that starts the last line. */
bool append_file_resume(AppendFile *file, const char *header, size_t header_size, int *last_run,
                        Error *error);
bool append_file_add(AppendFile *file, const char *bytes, size_t size, Error *error);
bool append_file_close(AppendFile *file, Error *error);
