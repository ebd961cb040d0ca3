#include "compare/read/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

#define GZIP_MAGIC "\x1f\x8b"
#define TRUNCATED "the gzip data is truncated: copy the file again"
#define DAMAGED "the gzip data is damaged"
enum { MAGIC_SIZE = 2, COMPRESSED_SIZE = 4 * BGZF_MEMBER_LIMIT };
enum { BGZF_HEADER_SIZE = 18, GZIP_TRAILER_SIZE = 8 };

/* Adds to the `*used` bytes that are there, until there are `size` or the file ends. */
static bool fill(ByteSource *source, uint8_t *bytes, size_t size, size_t *used, Error *error)
{
    while (*used < size && !source->file_ended) {
        ssize_t count = TEMP_FAILURE_RETRY(read(source->fd, bytes + *used, size - *used));
        if (count < 0)
            return error_set(error, "%s", strerror(errno));
        *used += (size_t)count;
        source->offset += (size_t)count;
        source->file_ended = !count;
    }
    return true;
}

static struct inflate_state *new_inflater(void)
{
    struct inflate_state *inflater = must_realloc(NULL, 1, sizeof *inflater);
    isal_inflate_init(inflater);
    inflater->crc_flag = ISAL_GZIP;
    return inflater;
}

static void begin_gzip(ByteSource *source)
{
    source->gzip = true;
    source->compressed = must_realloc(NULL, COMPRESSED_SIZE, 1);
    source->inflater = new_inflater();
    source->inflater->next_in = memcpy(source->compressed, GZIP_MAGIC, MAGIC_SIZE);
    source->inflater->avail_in = MAGIC_SIZE;
}

/* Keeps a whole BGZF member, or the whole header of any other, in the buffer. */
static bool refill(ByteSource *source, Error *error)
{
    struct inflate_state *inflater = source->inflater;
    size_t used = inflater->avail_in;
    if (source->file_ended || used >= (source->in_member ? 1 : BGZF_MEMBER_LIMIT))
        return true;
    inflater->next_in = memmove(source->compressed, inflater->next_in, used);
    bool good = fill(source, source->compressed, COMPRESSED_SIZE, &used, error);
    inflater->avail_in = (uint32_t)used;
    return good;
}

static void skip_input(struct inflate_state *inflater, uint32_t size)
{
    inflater->next_in += size;
    inflater->avail_in -= size;
}

static uint32_t little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

/* The size of the member at the input's start, if it is BGZF; otherwise 0. */
static uint32_t bgzf_member_size(const struct inflate_state *inflater)
{
    const uint8_t *header = inflater->next_in;
    bool bgzf = inflater->avail_in >= BGZF_HEADER_SIZE &&
                memcmp(header, GZIP_MAGIC "\10\4", 4) == 0 && memcmp(header + 12, "BC\2", 4) == 0;
    return bgzf ? little_endian(header + 16, 2) + 1 : 0;
}

/* Leaves a member for the next portion, and sets `full`, if this one has no room for it. */
static bool take_bgzf_member(ByteSource *source, uint8_t *bytes, size_t room, Portion *portion,
                             bool *full, Error *error)
{
    struct inflate_state *inflater = source->inflater;
    uint32_t compressed_size = bgzf_member_size(inflater);
    if (compressed_size > inflater->avail_in)
        return error_set(error, TRUNCATED);
    if (compressed_size < BGZF_HEADER_SIZE + GZIP_TRAILER_SIZE)
        return error_set(error, DAMAGED);
    uint32_t size = little_endian(inflater->next_in + compressed_size - 4, 4);
    if (size > BGZF_MEMBER_LIMIT)
        return error_set(error, DAMAGED);
    *full = portion->size + size > room || portion->member_count == PORTION_MEMBERS ||
            portion->compressed_size + compressed_size > COMPRESSED_SIZE;
    if (*full)
        return true;
    if (!portion->compressed) {
        portion->compressed = must_realloc(NULL, COMPRESSED_SIZE, 1);
        portion->inflater = new_inflater();
    }
    memcpy(portion->compressed + portion->compressed_size, inflater->next_in, compressed_size);
    skip_input(inflater, compressed_size);
    portion->members[portion->member_count++] =
        (BgzfMember){bytes + portion->size, compressed_size, size};
    portion->compressed_size += compressed_size;
    portion->size += size;
    /* The end marker is an empty member. */
    source->needs_end_marker = size > 0;
    return true;
}

/* What follows a member, unless it is BGZF: another member, padding, or the end of the file. */
static bool begin_member(ByteSource *source, Portion *portion, Error *error)
{
    struct inflate_state *inflater = source->inflater;
    if (source->needs_end_marker)
        return error_set(error, "the bgzip data has no end marker, so it is truncated: "
                                "copy the file again");
    if (!inflater->avail_in) {
        portion->last = true;
    } else if (strchr("\r\n", *inflater->next_in)) {
        /* Tapes pad a file with zeros, and scripts add a line end. */
        skip_input(inflater, 1);
    } else if (*inflater->next_in == (uint8_t)GZIP_MAGIC[0]) {
        isal_inflate_reset(inflater);
        source->in_member = true;
    } else {
        return error_set(error, DAMAGED ", or followed by something that is not gzip");
    }
    return true;
}

static bool continue_member(ByteSource *source, uint8_t *bytes, size_t room, Portion *portion,
                            Error *error)
{
    struct inflate_state *inflater = source->inflater;
    inflater->next_out = bytes + portion->size;
    inflater->avail_out = (uint32_t)(room - portion->size);
    if (isal_inflate(inflater) != ISAL_DECOMP_OK)
        return error_set(error, DAMAGED);
    portion->size = room - inflater->avail_out;
    source->in_member = inflater->block_state != ISAL_BLOCK_FINISH;
    bool starved = source->in_member && inflater->avail_out && !inflater->avail_in;
    return !(starved && source->file_ended) || error_set(error, TRUNCATED);
}

static bool read_gzip(ByteSource *source, uint8_t *bytes, size_t room, Portion *portion,
                      Error *error)
{
    for (bool full = false; !full && !portion->last && portion->size < room;) {
        if (!refill(source, error))
            return false;
        bool good = source->in_member ? continue_member(source, bytes, room, portion, error)
                    : bgzf_member_size(source->inflater)
                        ? take_bgzf_member(source, bytes, room, portion, &full, error)
                        : begin_member(source, portion, error);
        if (!good)
            return false;
    }
    return true;
}

bool source_read(ByteSource *source, uint8_t *bytes, size_t room, Portion *portion, Error *error)
{
    *portion = (Portion){.compressed = portion->compressed, .inflater = portion->inflater};
    if (!source->offset) {
        if (!fill(source, bytes, MAGIC_SIZE, &portion->size, error))
            return false;
        if (portion->size == MAGIC_SIZE && memcmp(bytes, GZIP_MAGIC, MAGIC_SIZE) == 0) {
            portion->size = 0;
            begin_gzip(source);
        }
    }
    if (source->gzip)
        return read_gzip(source, bytes, room, portion, error);
    bool good = fill(source, bytes, room, &portion->size, error);
    portion->last = source->file_ended;
    return good;
}

void source_close(ByteSource *source)
{
    free(source->inflater);
    free(source->compressed);
    if (source->fd >= 0)
        close(source->fd);
}

bool portion_inflate(Portion *portion, Error *error)
{
    struct inflate_state *inflater = portion->inflater;
    uint8_t *next = portion->compressed;
    for (size_t i = 0; i < portion->member_count; i++) {
        BgzfMember member = portion->members[i];
        isal_inflate_reset(inflater);
        inflater->next_in = next;
        inflater->avail_in = member.compressed_size;
        inflater->next_out = member.out;
        inflater->avail_out = member.size;
        if (isal_inflate_stateless(inflater) != ISAL_DECOMP_OK || inflater->avail_out ||
            inflater->avail_in)
            return error_set(error, DAMAGED);
        next += member.compressed_size;
    }
    return true;
}

void portion_free(Portion *portion)
{
    free(portion->inflater);
    free(portion->compressed);
}
