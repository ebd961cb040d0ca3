/* Small files, such as those of sysfs. Paths are printf formats, so that callers can put a root
 * in front: "" for this machine, or the folder of a capture. On failure errno says why. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* The start of the file as a string, without trailing white space. */
bool file_read(char *text, size_t size, const char *path, ...) PRINTF_LIKE(3);
bool file_read_number(long long *value, const char *path, ...) PRINTF_LIKE(2);
/* Replaces the contents of a file that exists. */
bool file_write(const char *text, const char *path, ...) PRINTF_LIKE(2);

/* write(), until all is written. */
bool file_write_all(int fd, const void *bytes, size_t size);
/* The same where signals are blocked: a reader that has stalled must not keep Ctrl-C from working.
 */
bool file_write_unless_interrupted(int fd, const char *bytes, size_t size);

/* TMPDIR, or /tmp. */
const char *file_temporary_folder(void);
/* A nameless file there, open to read and write, or -1. */
int file_temporary(void);
/* Closes *fd unless it is -1, and sets it to -1. */
void file_close(int *fd);
