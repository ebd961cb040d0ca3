/* The bytes of a file or pipe, inflated if it is gzip. zlib's gzread would do, except that it takes
 * anything unexpected after a gzip member for the end of the file, and so loses records silently.
 */
#pragma once

#include <stdint.h>
#include <zlib.h>

#include "base/error.h"

/* Starts zeroed, but for `fd`, and must not move. */
typedef struct {
    int fd;
    uint64_t offset; /* in the file; 0 until the first read */
    bool gzip;       /* known after the first read */
    bool ended, in_member;
    uint8_t *compressed;
    z_stream stream;
} Source;

/* Reads `size` bytes, at least two, or fewer at the end. */
bool source_read(Source *source, uint8_t *bytes, size_t size, size_t *got, Error *error);
void source_close(Source *source);
