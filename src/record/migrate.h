/* Gives a file of an earlier format today's columns, so that a recording can be resumed. */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* Rewrites the file in one step if an earlier smtmon wrote it. Every cell is kept, and the new
 * columns are empty. `header` is today's header line. Any other file is left as it is. */
bool migrate_file(const char *path, const char *header, size_t header_size, Error *error);
