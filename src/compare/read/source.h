/* The bytes of a file or pipe, inflated if it is gzip.
 *
 * A gzip file is a series of members. An ordinary one must be inflated in order, by whichever
 * thread reads. The members that bgzip writes (BGZF) state their sizes, so the reading thread only
 * copies them, and inflates them while other threads read on. */
#pragma once

#include <isa-l/igzip_lib.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { BGZF_MEMBER_LIMIT = 64 << 10, PORTION_MEMBERS = 32 };

/* Starts zeroed, except for `fd`. */
typedef struct {
    int fd;
    uint64_t offset; /* in the file; 0 until the first read */
    bool gzip;       /* known after the first read */
    bool file_ended, in_member, needs_end_marker;
    uint8_t *compressed;
    struct inflate_state *inflater;
} ByteSource;

typedef struct {
    uint8_t *out;
    uint32_t compressed_size, size;
} BgzfMember;

/* The result of one read. Starts zeroed, and can be used again. */
typedef struct {
    size_t size;
    bool last;
    BgzfMember members[PORTION_MEMBERS]; /* still to be inflated */
    size_t member_count, compressed_size;
    uint8_t *compressed;
    struct inflate_state *inflater;
} Portion;

/* Reads up to `room` bytes, which must be at least BGZF_MEMBER_LIMIT. They are complete only after
 * portion_inflate, which does not need the source. */
bool source_read(ByteSource *source, uint8_t *bytes, size_t room, Portion *portion, Error *error);
void source_close(ByteSource *source);

bool portion_inflate(Portion *portion, Error *error);
void portion_free(Portion *portion);
