#pragma once

#include <stdio.h>

#include "base/error.h"

/* Opens a file to read, and inflates it if it is gzip. "-" is standard input. Reading a damaged or
 * truncated gzip file fails with EBADMSG. */
FILE *gzip_stream_open(const char *path, Error *error);
